#pragma once

#include "physics/dynamics/exact/island.h"

#include <memory>

namespace polhode {

/// A long row of bodies on ball joints, which touches nothing, obeys an ordinary differential
/// equation whose joint forces are a block tridiagonal system. Its storage is reused.
class ChainStepper {
public:
    ChainStepper();
    ~ChainStepper();

    /// Takes such an island through a tick by the classical Runge-Kutta method. For any other it
    /// changes nothing, and returns false.
    bool advance(Island& island, double duration);

private:
    class Chain;
    std::unique_ptr<Chain> chain_;
};

} // namespace polhode
