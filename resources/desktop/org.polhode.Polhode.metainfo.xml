<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.polhode.Polhode</id>
  <name>Polhode</name>
  <summary>Physics laboratory for tops, rigid bodies and cloth</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Polhode is a desktop physics laboratory for teachers, students and top hobbyists. Build a
      scene with the mouse, and watch live charts of spin, velocity and energy. Its curves match
      theory and real recordings, and every joule is accounted for.
    </p>
    <ul>
      <li>Battle spinning tops in a bowl, and design your own.</li>
      <li>Experiment with rigid bodies, springs, joints, fields, fluids, cloth and soft bodies.</li>
      <li>Measure a real motion from a video, and fit a scene to it.</li>
      <li>Present lessons, and export charts, pictures and movies.</li>
    </ul>
  </description>
  <launchable type="desktop-id">polhode.desktop</launchable>
  <provides>
    <binary>polhode</binary>
    <binary>polhode-cli</binary>
    <mediatype>application/x-polhode</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-31"/>
  </releases>
</component>
