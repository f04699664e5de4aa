<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="tiles.png">
  <SubTexture name="run0000" x="8" y="0" width="2" height="3" rotated="true" pivotX="2" pivotY="3"/>
  <SubTexture name="run0001" x="0" y="0" width="3" height="2" frameX="-1" frameY="1" frameWidth="5" frameHeight="3"/>
</TextureAtlas>
