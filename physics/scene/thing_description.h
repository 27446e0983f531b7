#pragma once

#include "physics/property/row.h"
#include "physics/scene/rigid_thing.h"
#include "physics/scene/things.h"

namespace polhode {

/// How a scene file holds a kind's list.
struct ListKey {
    std::string_view key;
    std::string_view label; ///< of one thing
    std::string_view sentence;
    std::size_t most = mostListItems;
};

/// All that the scene knows of the kind `Thing`. Names, ids, references, copying and deleting need
/// nothing more than its table. What it does in a run is up to `physics/dynamics`.
template <class Thing>
class ThingDescription {
public:
    virtual ListKey listKey() const = 0;
    virtual const Table& table() const = 0;
    /// Rules that span the whole list. Throws `InputError`.
    virtual void checkList(const std::vector<Thing>& /*things*/) const {}

    /// Null if it has no channels.
    virtual const QuantityTable* quantities() const { return nullptr; }
    /// The same rows, with the dimensions that they have for this thing.
    virtual const QuantityTable* quantitiesOf(const Thing& /*thing*/) const { return quantities(); }
    virtual bool has(const Thing& /*thing*/, const Quantity& /*quantity*/) const { return true; }

    /// Has the things go on from `frame`. They come as copies of those in `scene`.
    virtual void startFrom(std::vector<Thing>& /*things*/, const Scene& /*scene*/,
                           const Frame& /*frame*/) const {}

    /// Moves the points of the world that it is fixed to.
    virtual void carryWorldPoints(Thing& /*thing*/, const Pose& /*change*/) const {}
    /// Keeps its places on the surfaces of these bodies, which have been stretched.
    virtual void followStretch(Thing& /*thing*/, const std::unordered_set<Id>& /*bodies*/,
                               const Vec3& /*by*/) const {}

protected:
    ~ThingDescription() = default;
};

/// The description of a `SolidThing`.
template <class Thing>
class SolidDescription : public ThingDescription<Thing> {
public:
    virtual bool hasMotion(const Thing& thing) const = 0;
    virtual MotionState start(const Thing& thing) const = 0;
    virtual void setStart(Thing& thing, const MotionState& state) const = 0;
    virtual void changeStart(Thing& thing, const SetMotion& change) const {
        setStart(thing, change.appliedTo(start(thing)));
    }

    virtual Stretch stretchability(const Thing& thing) const = 0;
    virtual void stretch(Thing& thing, const Vec3& by) const = 0;
};

/// The description of a `RigidKind`.
template <class Thing>
class RigidDescription : public SolidDescription<Thing> {
public:
    virtual RigidThing asRigid(const Thing& thing) const = 0;

    const QuantityTable* quantities() const final { return &rigidQuantities(); }

    void startFrom(std::vector<Thing>& things, const Scene& /*scene*/,
                   const Frame& frame) const final {
        for (Thing& thing : things) {
            const BodySample* now = findById(frame.bodies, thing.id);
            if (now != nullptr && this->hasMotion(thing)) {
                this->setStart(thing, now->state());
            }
        }
    }
};

template <class Thing>
using DescriptionOf = std::conditional_t<
    RigidKind<Thing>, RigidDescription<Thing>,
    std::conditional_t<SolidThing<Thing>, SolidDescription<Thing>, ThingDescription<Thing>>>;

/// Each kind's file defines its overload of `describeThing`. Declaring it here, once for each
/// `Thing`, leaves `thingLists` as the only list of kinds.
template <class Thing>
const DescriptionOf<Thing>& thingDescription() {
    const DescriptionOf<Thing>& describeThing(Tag<Thing>);
    return describeThing(Tag<Thing>());
}

} // namespace polhode
