use glam::{IVec2, UVec2, ivec2, uvec2};

/// Reads little-endian fields from the front of a byte slice.
pub(super) struct Cursor<'a>(pub &'a [u8]);

type Read<T> = Result<T, &'static str>;

const CUT_SHORT: &str = "it is cut short";

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: usize) -> Read<&'a [u8]> {
        self.0.split_off(..count).ok_or(CUT_SHORT)
    }

    pub fn array<const COUNT: usize>(&mut self) -> Read<[u8; COUNT]> {
        self.take(COUNT)?.try_into().map_err(|_| CUT_SHORT)
    }

    pub fn u8(&mut self) -> Read<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Read<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Read<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Read<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn short_size(&mut self) -> Read<UVec2> {
        Ok(uvec2(self.u16()?.into(), self.u16()?.into()))
    }

    pub fn point(&mut self) -> Read<IVec2> {
        Ok(ivec2(self.u32()?.cast_signed(), self.u32()?.cast_signed()))
    }

    pub fn rectangle(&mut self) -> Read<(IVec2, UVec2)> {
        Ok((self.point()?, self.point()?.as_uvec2()))
    }

    pub fn string(&mut self) -> Read<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// Reads a frame or a chunk. Each starts with a length that includes the length's own 4 bytes.
    pub fn block(&mut self) -> Read<Self> {
        let length = self.u32()?.checked_sub(4).ok_or(CUT_SHORT)?;
        self.take(length as usize).map(Self)
    }
}
