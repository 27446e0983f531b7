#pragma once

namespace polhode {

/// A gap under this (m) is closed, and a step that ends deeper than this is cut short.
inline constexpr double closedGap = 1e-7;

/// Overlap beyond this (m) is pushed out, in position only.
inline constexpr double allowedOverlap = 1e-6;

/// A contact that closes more slowly than this (m/s) lands without a bounce. It is what gravity
/// adds in half a tick, so bouncing ends at a height of about a micrometre.
inline constexpr double landingSpeed = 5e-3;

/// A gap that changes more slowly than this (m/s) is at rest: well above what the solver leaves.
inline constexpr double restingRate = 1e-5;

/// A solve is done when a sweep changes no speed by more than this (m/s).
inline constexpr double solveTolerance = 1e-8;

/// Slip under this (m/s) is what the solver leaves of none.
inline constexpr double stuckSpeed = 1e-6;

/// Gaps are closed over at least this time (s), so that in a very short step their rounding errors
/// do not become speeds.
inline constexpr double shortestCorrection = 1e-5;

} // namespace polhode
