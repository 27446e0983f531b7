#pragma once

#include "physics/dynamics/model/force_law.h"

#include <memory>
#include <vector>

namespace polhode {

/// The one list of a model's force laws.
class ForceLaws {
public:
    using List = std::span<const ForceLaw* const>;

    template <class Law, class... Arguments>
    void add(Arguments&&... arguments) {
        file(std::make_shared<const Law>(std::forward<Arguments>(arguments)...));
    }

    /// The laws that list no bodies, the uniform ones included.
    List fields() const { return fields_; }
    /// The laws that list their bodies.
    List couplings() const { return couplings_; }
    List naming(int body) const {
        return body < std::ssize(byBody_) ? List(byBody_[body]) : List();
    }

    /// The sum of the uniform fields' accelerations (m/s^2).
    const Vec3& uniformAcceleration() const { return uniform_; }
    /// The fields that are not uniform.
    List varyingFields() const { return varying_; }

    /// Calls `visit(law)` for each law that acts on a body, other than the uniform fields.
    template <class Visitor>
    void forEachOn(int body, const BodyModel& model, const BodyState& state, Visitor visit) const {
        for (const ForceLaw* law : varying_) {
            if (law->actsOn(model, state)) {
                visit(*law);
            }
        }
        for (const ForceLaw* law : naming(body)) {
            visit(*law);
        }
    }

private:
    void file(std::shared_ptr<const ForceLaw> law);

    std::vector<std::shared_ptr<const ForceLaw>> owned_;
    std::vector<const ForceLaw*> fields_;
    std::vector<const ForceLaw*> varying_;
    std::vector<const ForceLaw*> couplings_;
    std::vector<std::vector<const ForceLaw*>> byBody_;
    Vec3 uniform_ = Vec3::Zero();
};

} // namespace polhode
