#include "physics/dynamics/model/force_laws.h"

#include "physics/core/invariant.h"

namespace polhode {

void ForceLaws::file(std::shared_ptr<const ForceLaw> law) {
    (law->bodies().empty() ? fields_ : couplings_).push_back(law.get());
    if (const auto acceleration = law->uniformAcceleration()) {
        require(law->bodies().empty() && isStored(law->account), "a uniform field has a potential");
        uniform_ += *acceleration;
    } else if (law->bodies().empty()) {
        varying_.push_back(law.get());
    }
    for (const int body : law->bodies()) {
        require(body >= 0, "a law names bodies, and not the world");
        byBody_.resize(std::max(byBody_.size(), static_cast<std::size_t>(body) + 1));
        byBody_[body].push_back(law.get());
    }
    owned_.push_back(std::move(law));
}

} // namespace polhode
