#pragma once

#include "physics/dynamics/model/body_model.h"

#include <span>
#include <vector>

namespace polhode {

/// The models of a scene's bodies and tops, by their indices in `rigidThingsOf`. Copies of one body
/// share a model, which keeps a heap of them in the cache. So the address of a model, a piece or a
/// collider does not tell which body it belongs to.
class BodyModels {
public:
    BodyModels() = default;
    /// Throws `InputError` for what cannot be simulated.
    BodyModels(const Scene& scene, const World& world);

    std::size_t size() const { return entries_.size(); }
    const BodyModel& operator[](std::size_t body) const { return kinds_[entries_[body].kind]; }
    const BodyModel& back() const { return (*this)[size() - 1]; }
    /// Each of the shared models, once.
    std::span<const BodyModel> kinds() const { return kinds_; }

    Id idOf(std::size_t body) const { return entries_[body].id; }
    /// -1 if there is no such body.
    int indexOf(Id id) const;

private:
    struct Entry {
        Id id;
        std::uint32_t kind;
    };

    std::vector<BodyModel> kinds_;
    std::vector<Entry> entries_;
};

} // namespace polhode
