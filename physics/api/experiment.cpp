#include "physics/api/polhode/polhode.h"
#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/io/scene_file.h"
#include "physics/io/setting.h"
#include "physics/property/property.h"
#include "physics/run/channels.h"
#include "physics/run/ray_cast.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

namespace polhode {

struct Experiment::Present {
    Present(Simulation earlier, double time)
        : simulation(std::move(earlier)), frame(simulation.sample(time)) {}

    Simulation simulation;
    Frame frame;
};

Experiment::Experiment(const std::string& file, const std::vector<std::string>& settings) {
    Scene scene = readSceneFile(file);
    try {
        applySettings(scene, settings, file);
        Simulation start(std::move(scene));
        start.omitForces();
        present_ = std::make_shared<const Present>(std::move(start), 0);
    } catch (const InputError& error) {
        throw error.within(file);
    }
}

Experiment::Experiment(const Experiment& other) = default;
Experiment& Experiment::operator=(const Experiment& other) = default;
Experiment::~Experiment() = default;

void Experiment::step(double seconds) {
    if (!Range{0, mostRunSeconds}.contains(seconds)) {
        throw InputError("step",
                         fmt::format("must be from 0 to {} s, not {}", mostRunSeconds, seconds));
    }
    present_ = std::make_shared<const Present>(present_->simulation, time() + seconds);
}

double Experiment::time() const {
    return present_->frame.time;
}

double Experiment::read(const std::string& channel) const {
    const std::vector<Channel> named = parseChannels(*present_->frame.scene, channel);
    if (named.size() != 1) {
        throw InputError(channel, "one channel is needed");
    }
    return readChannel(present_->frame, named[0]);
}

std::optional<Intersection> Experiment::castRay(const Vector3& origin,
                                                const Vector3& direction) const {
    const Ray ray{Vec3(origin.data()), Vec3(direction.data()).stableNormalized()};
    if (!ray.origin.allFinite() || !ray.direction.allFinite() || ray.direction.isZero(0)) {
        throw InputError("ray", "needs a finite origin, and a finite direction that is not zero");
    }
    const std::optional<SceneHit> hit = polhode::castRay(ray, present_->frame);
    if (!hit) {
        return std::nullopt;
    }
    const auto plain = [](const Vec3& v) { return Vector3{v.x(), v.y(), v.z()}; };
    return Intersection{nameOf(*present_->frame.scene, hit->id), plain(hit->point),
                        plain(hit->normal), hit->distance};
}

} // namespace polhode
