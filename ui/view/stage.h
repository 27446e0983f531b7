#pragma once

#include "physics/run/frame.h"
#include "ui/view/camera.h"
#include "ui/view/draw_list.h"
#include "ui/view/theme.h"

#include <span>

namespace polhode::ui {

/// The stretch of a run that one picture stands for.
struct Exposure {
    double duration = 0;    ///< simulated seconds
    double streakTurns = 0; ///< how far the streaks on fast tops have gone round
};

/// The solids of a scene's things. They are made once for each scene, and placed for each frame.
class Stage {
public:
    void addSolids(DrawList& list, const Frame& frame, const Camera& camera, const ViewTheme& theme,
                   std::span<const Id> selection, const Exposure& exposure);

private:
    void build(const std::shared_ptr<const Scene>& scene, const ViewTheme& theme);

    FigureLibrary library_;
    std::shared_ptr<const Scene> scene_;
    QColor bowlColor_;
    std::vector<std::vector<Solid>> models_; ///< in the order of `Frame::bodies`
};

} // namespace polhode::ui
