#pragma once

#include "ui/video/model/video_work.h"

namespace polhode::ui {

/// For a scene that is written to `sceneFile`, from which the video's path then counts.
Json storedVideo(const VideoWork& work, const Scene& scene, const QString& sceneFile);

/// Throws `InputError`, or the JSON library's errors.
VideoWork videoIn(const Json& json, const Scene& scene, const QString& sceneFile);

} // namespace polhode::ui
