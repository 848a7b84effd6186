<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.rockyard.Rockyard</id>
  <name>Rockyard</name>
  <summary>Build ROCm images on your GPU machines, and open shells in them</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Add a host, tick the components you need, watch the image build there, and click Launch for a shell in a
      container that can use the GPUs. Nothing is installed on the host, and builds go on when your connection drops.
    </p>
  </description>
  <launchable type="desktop-id">org.rockyard.Rockyard.desktop</launchable>
  <provides>
    <binary>rockyard</binary>
    <binary>rockyard-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
