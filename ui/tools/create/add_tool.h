#pragma once

#include "ui/tools/create/create_tool.h"
#include "ui/tools/create/placement.h"

namespace polhode::ui {

/// Press on a surface, drag to shape the new thing, release to add it.
class AddTool : public CreateTool {
public:
    using CreateTool::CreateTool;

    void press(const Pointer& pointer) override;

protected:
    struct Gesture {
        const Frame& frame;
        Spot spot;
        std::optional<Vec3> drag; ///< absent for a plain click
        double pixelSize = 0;     ///< at the spot (m)
        double step = 0;          ///< of the grid to snap to, or 0 (m)
    };

    virtual Draft draftFor(const Gesture& gesture) const = 0;

private:
    Draft draftAt(const Pointer& pointer) const override;

    Spot spot_;
};

} // namespace polhode::ui
