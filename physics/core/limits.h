#pragma once

#include <cstddef>

// Limits on the size of input. Each is well above real use, and keeps a refusal quick and within 2
// GB. Stored scenes must go on opening, so a release may raise a limit but never lower it.

namespace polhode {

inline constexpr std::size_t mostFileBytes = 250'000'000;
inline constexpr std::size_t mostJsonValues = 8'000'000;
/// Far short of what would overflow the stack.
inline constexpr std::size_t mostJsonNesting = 100;
inline constexpr std::size_t mostQuantityBytes = 200;
inline constexpr std::size_t mostFormulaBytes = 1'000;
/// Of brackets and operators in a formula, and of formulas that name each other.
inline constexpr std::size_t mostFormulaDepth = 50;
/// Numbers, names and operations, with those of the meters that it names.
inline constexpr std::size_t mostFormulaSteps = 1'000;
/// Comparisons and other jumps in one formula, and likewise its sines and cosines.
inline constexpr std::size_t mostFormulaBranches = 32;
inline constexpr std::size_t mostFormulaChannels = 64;
/// Of parameters, and likewise of meters.
inline constexpr std::size_t mostParameters = 1'000;
inline constexpr std::size_t mostFluids = 100;
inline constexpr std::size_t mostInstruments = 1'000;
inline constexpr std::size_t mostStrobeImages = 500;

/// For each of a scene's lists: bodies, tops, joints and forces.
inline constexpr std::size_t mostListItems = 100'000;
inline constexpr std::size_t mostCompoundParts = 10'000;
inline constexpr std::size_t mostBowlExits = 100;
inline constexpr std::size_t mostBalanceWeights = 100;
inline constexpr std::size_t mostCharts = 100;
inline constexpr std::size_t mostLessonMeters = 24;
inline constexpr std::size_t mostChannelsInChart = 1'000;
/// Cutting an outline into convex pieces takes up to cubic time.
inline constexpr std::size_t mostOutlinePoints = 2'000;
inline constexpr std::size_t mostHullPoints = 100'000;
inline constexpr std::size_t mostSoftBodies = 1'000;
inline constexpr std::size_t mostNodesInSoftBody = 70'000;
inline constexpr std::size_t mostSoftNodesInScene = 200'000;
inline constexpr std::size_t mostModelTriangles = 2'000'000;
/// Convex solids, and patches of surfaces, that collide.
inline constexpr std::size_t mostPiecesInScene = 1'000'000;
/// Pairs of those that could touch in one step.
inline constexpr std::size_t mostNearPairs = 1'000'000;

/// A body that passes either (m/s and rad/s) has diverged.
inline constexpr double runawaySpeed = 3e8;
inline constexpr double runawaySpin = 1e8;

inline constexpr std::size_t mostTableRows = 10'000'000;
inline constexpr std::size_t mostTableColumns = 20'000;
inline constexpr std::size_t mostRunRows = 1'000'000'000;
inline constexpr std::size_t mostRunSeconds = 10'000'000;
inline constexpr std::size_t mostSweepRuns = 1'000'000;
/// A sweep keeps every tick of a channel whose period it measures.
inline constexpr std::size_t mostPeriodSeconds = 10'000;
inline constexpr std::size_t mostMatchRounds = 10'000'000;
/// Of one match that is first to some points. Match M begins with round 1,000 (M - 1) + 1.
inline constexpr int mostRoundsInMatch = 1'000;
inline constexpr std::size_t mostMatches = 1'000'000;
inline constexpr std::size_t mostRoundRobinTops = 100;

} // namespace polhode
