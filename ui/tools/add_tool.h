#pragma once

#include "ui/tools/placement.h"
#include "ui/tools/tool.h"
#include "ui/view/sketch.h"

#include <QCoreApplication>

#include <variant>

namespace polhode::ui {

/// Press on a surface, drag to shape the new thing, release to add it. Until then it is only a
/// preview, so the scene, the run and the undo history see a single edit or none.
class AddTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(AddTool)

public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;

protected:
    struct Gesture {
        const Frame& frame;
        Spot spot;
        std::optional<Vec3> drag; ///< absent for a plain click
        double pixelSize = 0;     ///< at the spot (m)
    };

    struct Draft {
        std::variant<Body, Top> thing; ///< its name is the stem of the name that it gets
        Sketch guides;
    };

    virtual Draft draftFor(const Gesture& gesture) const = 0;

    /// To two significant digits, so that what is dragged out reads well in the inspector.
    static double tidied(double value);

private:
    Draft draftAt(const Pointer& pointer) const;

    Spot spot_;
};

} // namespace polhode::ui
