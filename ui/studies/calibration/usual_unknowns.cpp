#include "ui/studies/calibration/usual_unknowns.h"

#include "physics/scene/things.h"

#include <algorithm>

namespace polhode::ui {

namespace {

struct NumberPlace {
    Id thing;
    std::string keys;
};

struct SpinProperties {
    NumberPlace support;
    NumberPlace air;
    NumberPlace start;
};

/// A wheel on an axle loses spin in its bearing, and any other body where it touches.
NumberPlace supportLossOf(const Scene& scene, Id body) {
    for (const Joint& joint : scene.joints) {
        if (joint.is<Hinge>() && (joint.a == body || joint.b == body)) {
            return {body, "rigidbody.angular_damping"};
        }
    }
    return {body, "material.patch_radius"};
}

SpinProperties spinPropertiesOf(const Scene& scene, Id id) {
    const Body* body = findById(scene.bodies, id);
    if (body == nullptr || !body->rigidbody) {
        return {{id, "driver.patch_radius"}, {id, "layer.spin_drag"}, {id, "spin"}};
    }
    Eigen::Index axis = 2;
    if (!body->rigidbody->angularVelocity.isZero()) {
        body->rigidbody->angularVelocity.cwiseAbs().maxCoeff(&axis);
    }
    return {supportLossOf(scene, id),
            {id, "rigidbody.spin_drag"},
            {id, std::string("rigidbody.angular_velocity.") + "xyz"[axis]}};
}

std::vector<LabelledNumber> unknownsOfSpin(const Scene& scene, Id id) {
    std::vector<LabelledNumber> unknowns;
    const auto suggest = [&](const NumberPlace& place) {
        const std::vector<LabelledNumber> numbers = numbersOf(scene, place.thing);
        const auto found = std::ranges::find(numbers, place.keys, &LabelledNumber::keys);
        if (found != numbers.end()) {
            unknowns.push_back(*found);
        }
    };
    const SpinProperties properties = spinPropertiesOf(scene, id);
    suggest(properties.support);
    if (scene.world.airDensity > 0) {
        suggest(properties.air);
    }
    suggest(properties.start);
    return unknowns;
}

std::vector<LabelledNumber> unknownsOfPath(const Scene& scene, std::span<const Channel> followed) {
    std::vector<LabelledNumber> numbers = numbersOf(scene, followed.front().subject);
    std::erase_if(numbers, [&](const LabelledNumber& number) {
        const Channel along{number.thing, std::string("position.") + number.keys.back()};
        return !number.keys.starts_with("rigidbody.velocity.") ||
               std::ranges::count(followed, along) == 0;
    });
    return numbers;
}

} // namespace

bool isSpinChannel(const Scene& scene, const Channel& channel) {
    const Quantity* quantity = quantityOf(scene, channel);
    return quantity != nullptr && quantity->dimension == Dimension::AngularSpeed;
}

std::vector<LabelledNumber> usualUnknowns(const Scene& scene, std::span<const Channel> followed) {
    const Channel& first = followed.front();
    if (first.quantity.starts_with("position.")) {
        return unknownsOfPath(scene, followed);
    }
    return isSpinChannel(scene, first) ? unknownsOfSpin(scene, first.subject)
                                       : std::vector<LabelledNumber>();
}

} // namespace polhode::ui
