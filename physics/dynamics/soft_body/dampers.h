#pragma once

#include "physics/dynamics/model/soft_body/soft_body_model.h"

namespace polhode {

/// A fine mesh's dampers are far stiffer than its springs. First-order Runge-Kutta-Legendre (Meyer,
/// Balsara and Aslam 2014) integrates them over a whole kick in about sqrt(n) stages, where
/// explicit Euler would need n steps. Its storage is reused.
class Dampers {
public:
    /// The directions along which they act.
    struct Lines {
        SpringFamilies::Lines springs;
        Columns bends;
    };

    static int stagesFor(const SoftBodyModel& model, double duration);

    void prepare(const SoftBodyModel& model);

    /// Finds what the dampers alone would add to these velocities in this time, for a range of
    /// nodes. Each stage reads one spring farther, so `lines` must be known that far around it.
    void act(const SoftBodyModel& model, const NodeField& velocities, NodeRange range, Lines& lines,
             double duration);

    const Columns& change() const { return change_; }

private:
    Columns start_;  ///< the forces of the given velocities
    Columns others_; ///< those, and the stage's forces of bending and loose springs
    Columns change_;
    Columns older_;
};

} // namespace polhode
