#pragma once

#include "physics/scene/property_path.h"

#include <string>
#include <vector>

namespace polhode::ui {

/// What a lesson leaves of a field.
enum class Access { Editable, ReadOnly, Hidden };

struct FieldPlan {
    std::string keys;
    const Property* row = nullptr;
    Access access = Access::Editable;
    bool operator==(const FieldPlan&) const = default;
};

/// What a section's heading offers to do with its group.
enum class Offer { Nothing, Add, Remove };

/// Of the section that comes first, if there is one.
inline constexpr std::string_view essentialsTitle = "Essentials";

struct SectionPlan {
    std::string_view title;
    FieldPlan group; ///< its row is null for a section that only gathers fields
    Offer offer = Offer::Nothing;
    std::size_t index = 0; ///< within a list
    std::vector<FieldPlan> fields;
    bool operator==(const SectionPlan&) const = default;
};

/// The sections and fields that a thing has, from its table. While two plans are equal, the
/// widgets of one serve the other. The thing's name is left out.
std::vector<SectionPlan> planFor(const Scene& scene, Id id);

/// What several things have in common.
std::vector<SectionPlan> planFor(const Scene& scene, const std::vector<Id>& ids);

} // namespace polhode::ui
