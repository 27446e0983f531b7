#pragma once

#include <polhode/export.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// Polhode's physics as a library. Values are in SI units, and z is up. Every failure is a
// `std::runtime_error`, whose message gives the place and the cause.

namespace polhode {

using Vector3 = std::array<double, 3>;

/// Where a ray meets a thing, in the world frame.
struct Intersection {
    std::string name;
    Vector3 point;
    Vector3 normal; ///< unit, out of the surface
    double distance;
};

/// A run of a scene. A copy goes on exactly as the original does. Use each on one thread at a time.
class POLHODE_EXPORT Experiment {
public:
    /// Opens a scene file at time 0. Each setting is `PATH=VALUE`, as for `polhode-cli --set`.
    explicit Experiment(const std::string& file, const std::vector<std::string>& settings = {});

    Experiment(const Experiment& other);
    Experiment& operator=(const Experiment& other);
    ~Experiment();

    /// The motion does not depend on how the time is divided. If it diverges, this throws, and the
    /// experiment stays as it was.
    void step(double seconds);
    double time() const;

    /// The present value of a channel, such as `ball.position.z`.
    double read(const std::string& channel) const;

    /// The first collider that the ray goes into. The direction may have any length but 0.
    std::optional<Intersection> castRay(const Vector3& origin, const Vector3& direction) const;

private:
    struct Present;
    std::shared_ptr<const Present> present_;
};

} // namespace polhode
