#pragma once

#include "physics/run/replay/recording.h"
#include "ui/view/stage/stage.h"

#include <map>

namespace polhode::ui {

/// Where a strobe saw its subject.
struct Flash {
    double time = 0;
    Pose pose;
    Vec3 point = Vec3::Zero(); ///< of its anchor
};

/// The latest flashes up to `time`, at whole multiples of the interval. Between two samples the
/// centre of mass follows the cubic that has their velocities. A flash is left out where the
/// samples around it have been thinned away.
std::vector<Flash> flashesOf(const Instrument& strobe, const Recording& recording, double time);

/// Draws the images of a scene's strobes.
class StrobeStage {
public:
    void addImages(DrawList& list, const Frame& frame, const Recording& recording,
                   const Camera& camera, const ViewTheme& theme);

private:
    /// One body in a scene of its own.
    struct LoneBody {
        Frame alone;
        Stage stage;
    };

    std::shared_ptr<const Scene> scene_;
    std::map<Id, LoneBody> subjects_;
};

} // namespace polhode::ui
