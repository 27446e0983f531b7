#pragma once

#include "ui/tools/create/create_tool.h"
#include "ui/tools/create/placement.h"

#include <QObject>

namespace polhode::ui {

/// Adds a body whose outline is clicked out, point by point, on an upright plane. While an outline
/// is open it watches the view, for the keys and the moves that come between clicks. A smooth curve
/// can also be drawn in one stroke.
class OutlineTool : public QObject, public CreateTool {
    Q_OBJECT

public:
    enum class Solid { Polygon, Lathe, Ribbon };

    OutlineTool(Document& document, SceneView& view, Solid solid)
        : CreateTool(document, view), solid_(solid) {}

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;

protected:
    Draft draftAt(const Pointer& pointer) const override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The (x, z) of a pixel in the outline's plane. Nothing on the first point or on the last,
    /// where a click ends the outline.
    std::optional<Vec2> pointAt(const Pointer& pointer) const;
    Vec3 onPlaneAt(const Pointer& pointer) const;
    /// The points of the stroke that is being drawn freehand, or none.
    std::vector<Vec2> strokePoints() const;
    Vec3 inWorld(const Vec2& point) const { return plane_.toWorld({point.x(), 0, point.y()}); }
    Draft draftOf(const std::vector<Vec2>& points) const;
    Body bodyOf(std::vector<Vec2> points) const;
    void finish();
    bool handleKey(int key, bool pressed);

    Solid solid_;
    Pose plane_;
    std::vector<Vec2> points_; ///< the first is the plane's origin
    std::vector<Vec3> stroke_; ///< in the plane's frame, while a smooth curve is opening
    bool opening_ = false;     ///< the button is still down on the first point
};

} // namespace polhode::ui
