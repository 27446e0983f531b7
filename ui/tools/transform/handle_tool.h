#pragma once

#include "ui/drawing/sketch.h"
#include "ui/tools/transform/manipulation.h"
#include "ui/tools/transform/select_tool.h"

#include <optional>
#include <vector>

namespace polhode::ui {

/// A tool that changes the selection by handles of a constant size on the screen. Away from its
/// handles, it selects.
class HandleTool : public SelectTool {
public:
    using SelectTool::SelectTool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void hover(const QPointF& position) override;
    void addHandles(Sketch& sketch) const override;

protected:
    /// Handles 0, 1 and 2 belong to the axes x, y and z. A tool numbers any others as it likes.
    struct Handle {
        int number = 0;
        std::vector<Stroke> strokes; ///< drawn, and taken by
        std::vector<Label> labels;
    };

    /// How a drag began.
    struct Grip {
        int handle = 0;
        Vec3 pivot = Vec3::Zero();
    };

    /// Absent if the selection has no handles.
    virtual std::optional<Vec3> pivotIn(const Frame& frame) const;
    virtual std::vector<Handle> handlesAt(const Vec3& pivot, const Frame& frame) const = 0;
    /// Makes the change that the drag has come to, and says in a few words what that is.
    virtual QString change(Manipulation& things, const Grip& grip, const Pointer& pointer) = 0;
    virtual QString undoLabel(const Grip& /*grip*/) const { return info().text; }
    /// The handle that a press on a thing itself takes.
    virtual std::optional<int> handleOfThing(Id /*id*/) const { return {}; }

    static constexpr double armPixels = 72;
    static Stroke line(std::vector<Vec3> points, int handle, double width = 3);
    Stroke knob(const Vec3& center, int handle) const;
    /// Whether enough of a direction is seen to drag along it.
    bool isSeen(const Vec3& direction, const Vec3& at) const;
    /// How far the pointer has been dragged along a line (m).
    double draggedAlong(const Vec3& direction, const Vec3& through, const Pointer& pointer) const;
    /// Where the ray of a pixel meets a plane, unless that is seen nearly edge on.
    std::optional<Vec3> onPlane(const QPointF& pixel, const Vec3& point, const Vec3& normal) const;

private:
    std::optional<int> handleAt(const QPointF& pixel) const;
    void letGo();

    std::optional<int> hovered_;
    std::optional<Grip> grip_;
    std::optional<Manipulation> things_; ///< once the grip has moved
};

} // namespace polhode::ui
