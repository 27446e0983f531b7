#pragma once

#include "ui/tools/transform/handle_tool.h"

namespace polhode::ui {

/// Moves things along an axis or over what is under them, sets a body's velocity, and moves
/// the points of a joint.
class MoveTool : public HandleTool {
    Q_DECLARE_TR_FUNCTIONS(MoveTool)

public:
    using HandleTool::HandleTool;

    ToolInfo info() const override;

private:
    std::optional<Vec3> pivotIn(const Frame& frame) const override;
    std::vector<Handle> handlesAt(const Vec3& pivot, const Frame& frame) const override;
    QString change(Manipulation& things, const Grip& grip, const Pointer& pointer) override;
    QString undoLabel(const Grip& grip) const override;
    std::optional<int> handleOfThing(Id id) const override;

    struct VelocityArrow {
        Vec3 tail;
        Vec3 tip;
        double seconds; ///< its length for each m/s
    };

    /// Empty unless one joint is selected, at time 0.
    std::vector<Vec3> pointsToTake(const Frame& frame) const;
    QString dragPoint(Manipulation& things, std::size_t index, const Pointer& pointer) const;
    /// Its size in the user's unit, and its angle if it is not level.
    QString velocityText(const Vec3& velocity) const;
    std::optional<VelocityArrow> velocityArrow(const Frame& frame) const;
    QString aim(Manipulation& things, const Pointer& pointer) const;
    Vec3 shiftOverScene(const Manipulation& things, const Vec3& pivot,
                        const Pointer& pointer) const;
    /// How far the spot under the pivot is dragged over the supports, if that spot can be seen.
    std::optional<Vec3> overSupports(const SupportProbe& probe, const Vec3& pivot,
                                     const Pointer& pointer) const;
};

} // namespace polhode::ui
