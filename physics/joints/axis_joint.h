#pragma once

#include "physics/joints/joint_description.h"

namespace polhode {

template <Dimension Pace, Dimension Effort>
const Table& motorTable() {
    static const Table table = tableOf<Motor>({
        field<&Motor::speed>("speed", "Speed", "What the motor tries to hold.")
            .measures(Pace)
            .live(),
        field<&Motor::maxEffort>("max_effort", "Greatest effort",
                                 "The most it can exert; unlimited unless it is given.")
            .measures(Effort, notNegative),
    });
    return table;
}

/// What a hinge and a slider have in common.
template <class J>
class AxisJointDescription : public JointDescription<J> {
public:
    void check(const J& type) const override {
        requireOf(!type.axis.isZero(0), "axis", "cannot be zero");
        requireOf(!type.limits || type.limits->x() <= type.limits->y(), "limits",
                  "the low limit is above the high one");
    }

    bool letsBodiesCollide() const override { return false; }

    /// The reading is clamped, since a joint that presses on its limit lies slightly beyond it, and
    /// such a start would be refused.
    void startReadingAt(J& type, double coordinate) const override {
        if (type.stiffness > 0) {
            type.rest = type.rest.value_or(type.start);
        }
        type.start =
            type.limits ? std::clamp(coordinate, type.limits->x(), type.limits->y()) : coordinate;
    }

protected:
    /// The axis, followed by `others`.
    static Rows<Joint> afterAxis(const Rows<J>& others) {
        Rows<Joint> rows{
            field<&J::axis>("axis", "Axis", "What it turns about or slides along, in a's frame.")
                .template of<&Joint::type>()};
        for (const Row<J>& row : others) {
            rows.push_back(row.template of<&Joint::type>());
        }
        return rows;
    }

    static void compileAxis(const J& type, const Transform& placeA, const Transform& placeB,
                            JointModel& model) {
        alignFrames(model, type.axis, placeA, placeB);
        model.offset = type.start;
        model.damping = type.damping;
        model.motor = type.motor;
        model.stiffness = type.stiffness;
        model.length = type.stiffness > 0 ? type.rest.value_or(type.start) : 0;
        if (type.limits) {
            model.lower = type.limits->x();
            model.upper = type.limits->y();
        }
    }
};

} // namespace polhode
