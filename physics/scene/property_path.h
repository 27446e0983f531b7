#pragma once

#include "physics/core/error.h"
#include "physics/property/property.h"
#include "physics/scene/scene.h"

#include <optional>
#include <string>
#include <string_view>

namespace polhode {

/// A struct of a scene, with the table that describes it.
struct Node {
    const Table* table = nullptr;
    void* object = nullptr;
};

/// One property of one struct, or one number of it. It points into the scene, so it is good until
/// the scene's lists change.
struct Slot {
    Node thing; ///< the body, top, joint, force or world that the path starts from
    Node owner;
    const Property* row = nullptr;
    std::optional<std::size_t> component;

    /// Whether the value is its own, and not absent or overridden.
    bool isOwn() const;
    /// Throws `InputError`.
    Dimension dimension() const { return dimensionOf(*owner.table, *row, owner.object); }

    /// The value in effect.
    Value get(const Scene& scene) const;
    /// Leaves validation to the caller, since a change may take several keys.
    void set(const Scene& scene, const Value& value) const;
};

/// A parameter with no unit takes the one that this value of it is written in.
void adoptUnit(const Slot& slot, std::string_view text);

/// The world for `Id::World`. Its table is null if there is no such thing.
Node nodeOf(Scene& scene, Id id);

/// Follows keys such as "rigidbody.velocity.x" or "shape.exits[0].width". Throws `InputError`.
Slot findSlot(Node thing, std::string_view keys);

/// The same, in a scene that is only to be read: the slot must not be set.
Slot slotToRead(const Scene& scene, Id thing, std::string_view keys);

/// Whether `keys` are `outer`, or lead into it, as "shape.size.x" does into "shape".
bool keysLieWithin(std::string_view keys, std::string_view outer);

struct PropertyPath {
    Id thing = Id::World;
    std::string_view rest;
};

/// Splits the longest name that is followed by a dot off the front of `path`. Throws `InputError`.
PropertyPath splitPath(const Scene& scene, std::string_view path);

/// The value in effect at these keys of a thing. Throws `InputError`.
Value getProperty(const Scene& scene, Id thing, std::string_view keys);

/// "outer.key", or whichever of the two is not empty.
std::string joinPath(std::string_view outer, std::string_view key);

/// The path of a list's child: a thing's name, or else "list[2]".
std::string childPath(const std::string& list, std::size_t index, Node child);

/// An error that was placed at keys within `outer`, placed at the whole path.
[[noreturn]] void rethrowUnder(std::string_view outer, const InputError& error);

} // namespace polhode
