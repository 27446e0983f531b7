#include "tests/support/property/property.h"

#include "physics/io/scene_file.h"
#include "physics/scene/things.h"

#include <rapidcheck.h>

namespace polhode::test {

namespace {

std::string faultOf(const Scene& scene, const std::function<void(const Scene&)>& property) {
    try {
        property(scene);
        return {};
    } catch (const std::exception& error) {
        return error.what();
    }
}

/// Each lacks one thing, or has one thing at rest.
rc::Seq<Scene> simplerScenes(const Scene& scene) {
    std::vector<Scene> simpler;
    for (const Id id : idsIn(scene)) {
        removeThings(simpler.emplace_back(scene), {id});
    }
    for (const Id id : idsIn(scene)) {
        setStartingMotion(simpler.emplace_back(scene),
                          {.id = id, .velocity = Vec3::Zero(), .angularVelocity = Vec3::Zero()});
    }
    std::erase(simpler, scene);
    return rc::seq::fromContainer(std::move(simpler));
}

} // namespace

std::string faultInCases(int cases, const std::function<void(Dice&)>& property) {
    const auto draw = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>());
    const auto attempt = [&] {
        Dice dice([&] { return *draw; });
        property(dice);
    };
    const rc::detail::TestResult result =
        rc::detail::checkTestable(attempt, rc::detail::TestMetadata(),
                                  rc::detail::TestParams{.seed = 1, .maxSuccess = cases});
    rc::detail::FailureResult failure;
    if (result.match(failure)) {
        return failure.description;
    }
    return result.is<rc::detail::SuccessResult>() ? "" : "the cases could not be generated";
}

std::string faultInScene(const Scene& scene, const std::function<void(const Scene&)>& property) {
    const std::string fault = faultOf(scene, property);
    if (fault.empty()) {
        return {};
    }
    // The fault must stay of its kind, which its first words tell.
    constexpr std::size_t kindLength = 10;
    const auto failsAlike = [&](const Scene& each) {
        return faultOf(each, property).starts_with(fault.substr(0, kindLength));
    };
    const Scene least =
        rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(scene, &simplerScenes), failsAlike)
            .first;
    return faultOf(least, property) + ", in\n" + formatScene(least);
}

std::string faultInScenes(int cases, const std::function<Scene(Dice&)>& make,
                          const std::function<void(const Scene&)>& property) {
    Scene failed;
    const std::string fault = faultInCases(cases, [&](Dice& dice) {
        const Scene scene = make(dice);
        if (const std::string found = faultOf(scene, property); !found.empty()) {
            failed = scene; // the last to fail is the simplest
            throw Unexpected(found);
        }
    });
    return fault.empty() ? fault : fault + "\nand so " + faultInScene(failed, property);
}

} // namespace polhode::test
