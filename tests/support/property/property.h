#pragma once

// Property tests, which RapidCheck generates and shrinks. Its seed is fixed.

#include "physics/scene/scene.h"
#include "tests/support/dice.h"
#include "tests/support/test.h"

#include <stdexcept>

namespace polhode::test {

/// What `EXPECT` throws. A property fails by any `std::exception`.
struct Unexpected : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Tries a property on this many cases. Empty if it always holds, and else the fault of the
/// simplest case that was found.
std::string faultInCases(int cases, const std::function<void(Dice&)>& property);

/// Empty if the property holds. Otherwise things and motions are taken out of the scene for as long
/// as it still fails, and the text is the fault with the file of what is left.
std::string faultInScene(const Scene& scene, const std::function<void(const Scene&)>& property);

/// The same, for the scenes that `make` draws.
std::string faultInScenes(int cases, const std::function<Scene(Dice&)>& make,
                          const std::function<void(const Scene&)>& property);

} // namespace polhode::test

// Inside a property, in place of QVERIFY and VERIFY_NEAR.
#define EXPECT(condition)                                                                          \
    ((condition) ? void() : throw polhode::test::Unexpected("expected " #condition))

#define EXPECT_NEAR(actual, expected, within)                                                      \
    do {                                                                                           \
        const double nearValue = (actual);                                                         \
        if (!(std::abs(nearValue - (expected)) <= (within))) {                                     \
            throw polhode::test::Unexpected(                                                       \
                polhode::test::describeMiss(#actual, nearValue, expected, within).constData());    \
        }                                                                                          \
    } while (false)

// Not QVERIFY2, which would cut a scene's file short.
#define VERIFY_NO_FAULT(search)                                                                    \
    do {                                                                                           \
        const std::string foundFault = (search);                                                   \
        if (!foundFault.empty()) {                                                                 \
            QFAIL(foundFault.c_str());                                                             \
        }                                                                                          \
    } while (false)
