#pragma once

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/variants.h"
#include "physics/property/property.h"

#include <algorithm>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace polhode {

template <class Member>
struct MemberTraits;

template <class Class, class Type>
struct MemberTraits<Type Class::*> {
    using Owner = Class;
};

template <auto Member>
using OwnerOf = typename MemberTraits<decltype(Member)>::Owner;

/// Makes a row take the struct that `narrow` finds within its owner, and apply if there is one.
Property narrowed(Property row, void* (*narrow)(void*));

/// Makes an integer row a choice among words, one for each number from 0.
Property asChoice(Property row, std::vector<std::string_view> words);

/// Builds a `Property` of the struct `Owner`. All casts from `void*` are made here, and a table
/// takes only rows of its own struct.
template <class Owner>
class Row {
public:
    Row(Kind kind, std::string_view key, std::string_view label, std::string_view sentence) {
        property.kind = kind;
        property.key = key;
        property.label = label;
        property.sentence = sentence;
    }

    static Owner& owner(void* erased) { return *static_cast<Owner*>(erased); }
    static const Owner& owner(const void* erased) { return *static_cast<const Owner*>(erased); }

    Row& measures(Dimension dimension, Range range = {}) {
        property.dimension = dimension;
        return within(range);
    }
    Row& within(Range range) { return with(&Property::range, range); }
    Row& atMost(std::size_t items) { return with(&Property::mostItems, items); }
    Row& shownIn(std::string_view unit) { return with(&Property::unit, unit); }
    Row& under(std::string_view section) { return with(&Property::section, section); }
    Row& yieldsTo(std::string_view key) { return with(&Property::yieldsTo, key); }
    Row& defaultsTo(std::string_view key) { return with(&Property::defaultsTo, key); }
    Row& required() { return with(&Property::required, true); }
    Row& state() { return with(&Property::isState, true); }
    Row& rare() { return with(&Property::isRare, true); }
    Row& inOwnUnit() { return with(&Property::hasOwnUnit, true); }
    Row& live() { return with(&Property::mayBeLive, true); }
    Row& unsaved() { return with(&Property::saved, false); }

    Row& when(bool (*applies)(const Owner&)) {
        property.applies = [applies](const void* erased) { return applies(owner(erased)); };
        return *this;
    }

    template <class Thing>
    Row& derived(Value (*derive)(const Scene&, const Thing&)) {
        property.derive = [derive](const Scene& scene, const void* thing) {
            return derive(scene, *static_cast<const Thing*>(thing));
        };
        return *this;
    }

    /// Makes way for a new value, as by clearing the key that would stand in for it.
    Row& beforeSet(void (*prepare)(Owner&)) {
        property.set = [prepare, set = property.set](void* erased, const Value& value) {
            prepare(owner(erased));
            set(erased, value);
        };
        return *this;
    }

    /// For a row that is not simply a member.
    Row& through(Value (*get)(const Owner&), void (*set)(Owner&, const Value&)) {
        property.get = [get](const void* erased) { return get(owner(erased)); };
        property.set = [set](void* erased, const Value& value) { set(owner(erased), value); };
        property.initial = get(Owner{});
        return *this;
    }

    /// This row of one of a variant's types, as a row of the variant `Whole`.
    template <class Whole>
    Row<Whole> of() const {
        return widened<Whole>(
            [](void* whole) -> void* { return std::get_if<Owner>(static_cast<Whole*>(whole)); });
    }

    /// Likewise, as a row of the struct that has the variant as its `Member`.
    template <auto Member>
    Row<OwnerOf<Member>> of() const {
        return widened<OwnerOf<Member>>([](void* whole) -> void* {
            return std::get_if<Owner>(&(static_cast<OwnerOf<Member>*>(whole)->*Member));
        });
    }

    Property property;

private:
    template <class Whole>
    Row<Whole> widened(void* (*narrow)(void*)) const {
        Row<Whole> wide(property.kind, {}, {}, {});
        wide.property = narrowed(property, narrow);
        return wide;
    }

    template <class Field>
    Row& with(Field Property::* field, Field value) {
        property.*field = value;
        return *this;
    }
};

template <class Owner>
using Rows = std::vector<Row<Owner>>;

/// How a member of type `T` is held in a `Value`.
template <class T>
struct Holding {
    static constexpr bool isWhole =
        std::is_same_v<T, int> || (std::is_enum_v<T> && !std::is_same_v<T, Id>);
    static constexpr bool optional = false;
    using Held = std::conditional_t<isWhole, std::int64_t, T>;

    static Value get(const T& member) { return static_cast<Held>(member); }
    static T from(const Value& value) { return static_cast<T>(std::get<Held>(value)); }
};

template <class T>
struct Holding<std::optional<T>> {
    static constexpr bool optional = true;
    using Held = T;

    static Value get(const std::optional<T>& member) { return member ? Value(*member) : Value(); }
    static std::optional<T> from(const Value& value) {
        return isGiven(value) ? std::optional(std::get<T>(value)) : std::nullopt;
    }
};

/// A member, or a member's member: `field<&Body::pose, &Pose::position>`.
template <auto First, auto... Rest>
Row<OwnerOf<First>> field(std::string_view key, std::string_view label, std::string_view sentence) {
    using Owner = OwnerOf<First>;
    using Hold = Holding<std::remove_cvref_t<decltype(((Owner{}.*First).*....*Rest))>>;
    Row<Owner> row(usualKind<typename Hold::Held>, key, label, sentence);
    row.property.optional = Hold::optional;
    return row.through(
        [](const Owner& owner) { return Hold::get(((owner.*First).*....*Rest)); },
        [](Owner& owner, const Value& value) { ((owner.*First).*....*Rest) = Hold::from(value); });
}

/// An enum member. `words` are in the order of its constants.
template <auto Member>
Row<OwnerOf<Member>> choice(std::string_view key, std::string_view label,
                            std::vector<std::string_view> words, std::string_view sentence) {
    auto row = field<Member>(key, label, sentence);
    row.property = asChoice(std::move(row.property), std::move(words));
    return row;
}

/// The "type" key of a struct that holds a variant. `Held` finds that, `wordFor` names each of the
/// variant's types, and `Change` is given a default value of the one that was chosen.
template <class Owner, class Variant, const Variant* (*Held)(const Owner*),
          void (*Change)(Owner&, const Variant&)>
Row<Owner> typeRow(std::string_view (*wordFor)(const Variant&), std::string_view sentence) {
    static const auto types = oneOfEach<Variant>();
    Row<Owner> row(Kind::Integer, "type", "Type", sentence);
    row.through(
        [](const Owner& owner) -> Value {
            return static_cast<std::int64_t>(Held(&owner)->index());
        },
        [](Owner& owner, const Value& place) {
            const Variant& type = types.at(static_cast<std::size_t>(std::get<std::int64_t>(place)));
            if (!haveSameType(*Held(&owner), type)) {
                Change(owner, type);
            }
        });
    std::vector<std::string_view> words(types.size());
    std::ranges::transform(types, words.begin(), wordFor);
    row.property = asChoice(std::move(row.property), std::move(words));
    return row.required();
}

/// A member that is a struct with a table of its own, an optional one, or a vector of them.
template <auto Member>
Row<OwnerOf<Member>> nested(std::string_view key, std::string_view label, const Table& (*table)(),
                            std::string_view sentence) {
    using Built = Row<OwnerOf<Member>>;
    using Type = std::remove_cvref_t<decltype(OwnerOf<Member>{}.*Member)>;
    Built row(Kind::Group, key, label, sentence);
    Property& p = row.property;
    p.table = table;
    if constexpr (requires(Type list) { list.resize(0); }) {
        p.kind = Kind::List;
        p.mostItems = mostListItems;
        p.count = [](const void* o) { return (Built::owner(o).*Member).size(); };
        p.resize = [](void* o, std::size_t count) { (Built::owner(o).*Member).resize(count); };
        p.child = [](void* o, std::size_t i) -> void* { return &(Built::owner(o).*Member)[i]; };
        p.erase = [](void* o, std::size_t i) {
            Type& list = Built::owner(o).*Member;
            list.erase(list.begin() + static_cast<std::ptrdiff_t>(i));
        };
    } else if constexpr (Holding<Type>::optional) {
        p.optional = true;
        p.count = [](const void* o) -> std::size_t { return Built::owner(o).*Member ? 1 : 0; };
        p.resize = [](void* o, std::size_t count) {
            Type& group = Built::owner(o).*Member;
            group = count == 0 ? Type() : Type(group.value_or(typename Type::value_type{}));
        };
        p.child = [](void* o, std::size_t) -> void* { return &*(Built::owner(o).*Member); };
    } else {
        p.count = [](const void*) -> std::size_t { return 1; };
        p.resize = [](void*, std::size_t) {};
        p.child = [](void* o, std::size_t) -> void* { return &(Built::owner(o).*Member); };
    }
    return row;
}

template <class Owner>
Table tableOf(const Rows<Owner>& rows, void (*check)(const Owner&) = nullptr) {
    Table table;
    for (const Row<Owner>& row : rows) {
        table.rows.push_back(row.property);
    }
    if (check != nullptr) {
        table.check = [check](const void* erased) { check(Row<Owner>::owner(erased)); };
    }
    if constexpr (requires(Owner thing) { thing.id; }) {
        table.id = [](void* erased) -> Id& { return Row<Owner>::owner(erased).id; };
    }
    return table;
}

template <class Thing>
Row<Thing> nameRow() {
    return field<&Thing::name>("name", "Name", "What paths, channels and charts call it.")
        .required();
}

/// For a table's `check`: unless `holds`, refuses the value at `key` for this cause.
inline void requireOf(bool holds, std::string_view key, std::string_view cause) {
    if (!holds) {
        throw InputError(std::string(key), std::string(cause));
    }
}

/// Likewise, for whatever `InputError` a geometric construction from the value at `key` throws.
template <class Construction>
void requireBuilds(const char* key, Construction build) {
    try {
        build();
    } catch (const InputError& error) {
        throw error.within(key);
    }
}

} // namespace polhode
