#pragma once

#include "physics/dynamics/exact/joint_tree/tree_motion.h"

#include <array>
#include <optional>

namespace polhode {

/// Steps jointed bodies that touch nothing (see `TreeMotion`) by the classical Runge-Kutta method.
/// Its storage is reused.
class JointTreeStepper {
public:
    /// Takes such an island through a tick. For any other it changes no motion, and returns false.
    bool advance(Island& island, double duration);

private:
    std::optional<double> tryStep(double step);
    double errorShare(double step, double correction) const;

    TreeMotion motion_;
    double fineness_ = 1;
    double elapsed_ = 0;
    Ledger books_;
    TreeState state_;
    TreeState trial_;
    std::array<TreeState, 4> rates_;
};

} // namespace polhode
