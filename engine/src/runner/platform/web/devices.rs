//! Opens a graphics device for a canvas: WebGPU if the browser has it, and otherwise WebGL2.
//!
//! A browser answers later, so a lost device is replaced in the background.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};
use wgpu::{Backend, Backends};
use winit::window::Window;

use super::{Proxy, page};
use crate::error::{Error, one_line};
use crate::gpu::device::{Gpu, best_adapter};
use crate::runner::platform::presenter::Mode;
use crate::runner::platform::surface::{Graphics, prepare};
use crate::runner::platform::window::Message;

const RETRY_MS: u32 = 250;
/// The player is told after this many tries, since most losses pass unnoticed.
const QUIET_TRIES: u32 = 8;

struct Opened {
    instance: wgpu::Instance,
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
}

enum State {
    InUse,
    Opening,
    Ready(Box<Opened>),
}

pub(in crate::runner::platform) struct Devices {
    canvas: HtmlCanvasElement,
    /// `None` with WebGPU. A canvas keeps the kind of context that it first had.
    webgl: Option<WebGl2RenderingContext>,
    state: Rc<RefCell<State>>,
    /// Set by a loss, which may be over by the time that a hidden page runs another frame.
    was_lost: Rc<Cell<bool>>,
    proxy: Proxy,
    _on_loss: EventListener,
}

impl Devices {
    pub(super) async fn first(canvas: HtmlCanvasElement, proxy: Proxy) -> Result<Self, Error> {
        let opened = if !page::avoids_webgpu()
            && let Ok(opened) = open(&canvas, Backends::BROWSER_WEBGPU).await
        {
            opened
        } else {
            open(&canvas, Backends::GL).await?
        };
        let mut webgl = None;
        if opened.gpu.adapter.get_info().backend == Backend::Gl {
            webgl = canvas.get_context("webgl2").ok().flatten().map(JsCast::unchecked_into);
        }
        let was_lost = Rc::new(Cell::new(false));
        let (flag, waker) = (Rc::clone(&was_lost), proxy.clone());
        let options = EventListenerOptions::enable_prevent_default();
        let _on_loss =
            EventListener::new_with_options(&canvas, "webglcontextlost", options, move |event| {
                // Without this the browser never restores the context.
                event.prevent_default();
                flag.set(true);
                _ = waker.send_event(Message::Changed);
            });
        let state = Rc::new(RefCell::new(State::Ready(opened.into())));
        Ok(Self { canvas, webgl, state, was_lost, proxy, _on_loss })
    }

    /// Returns the device that has arrived. If there is none, it asks for one and fails for now.
    pub fn open(&mut self, _: &Arc<Window>, mode: Option<Mode>) -> Result<Graphics, Error> {
        match self.state.replace(State::Opening) {
            State::Ready(opened) if !self.is_context_lost() => {
                self.state.replace(State::InUse);
                let Opened { instance, gpu, surface } = *opened;
                let prepared = prepare(surface, &gpu, mode)?;
                return Ok(Graphics::new(instance, gpu, prepared));
            }
            State::Ready(_) | State::InUse => self.ask_again(),
            State::Opening => {}
        }
        Err(Error::Gpu { cause: "the browser has yet to give it back".to_owned() })
    }

    pub fn is_opening(&self) -> bool {
        matches!(*self.state.borrow(), State::Opening)
    }

    /// wgpu does not notice the loss of a WebGL context.
    pub fn is_context_lost(&self) -> bool {
        self.was_lost.get() || is_lost(self.webgl.as_ref())
    }

    fn ask_again(&self) {
        let (canvas, webgl, proxy) = (self.canvas.clone(), self.webgl.clone(), self.proxy.clone());
        let (state, was_lost) = (Rc::downgrade(&self.state), Rc::clone(&self.was_lost));
        let backend = if webgl.is_some() { Backends::GL } else { Backends::BROWSER_WEBGPU };
        wasm_bindgen_futures::spawn_local(async move {
            for tries in 1.. {
                TimeoutFuture::new(RETRY_MS).await;
                let Some(state) = state.upgrade() else { return };
                if !is_lost(webgl.as_ref())
                    && let Ok(opened) = open(&canvas, backend).await
                {
                    was_lost.set(false);
                    state.replace(State::Ready(opened.into()));
                    page::hide_message();
                    _ = proxy.send_event(Message::Changed);
                    return;
                }
                if tries == QUIET_TRIES {
                    page::show(
                        "The browser has taken the graphics away. Waiting to get them back…",
                    );
                }
            }
        });
    }
}

fn is_lost(webgl: Option<&WebGl2RenderingContext>) -> bool {
    webgl.is_some_and(WebGl2RenderingContext::is_context_lost)
}

async fn open(canvas: &HtmlCanvasElement, backends: Backends) -> Result<Opened, Error> {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
    let new_surface = || {
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()));
        surface.map_err(|cause| Error::NoAdapter { cause: one_line(cause) })
    };
    // WebGL's adapter is its canvas's context. WebGPU leaves the canvas alone until it has a
    // device, so that WebGL can still have it.
    let surface = if backends == Backends::GL { Some(new_surface()?) } else { None };
    let gpu = Gpu::new(best_adapter(&instance, surface.as_ref()).await?).await?;
    let surface = surface.map_or_else(new_surface, Ok)?;
    Ok(Opened { instance, gpu, surface })
}
