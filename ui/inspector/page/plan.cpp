#include "ui/inspector/page/plan.h"

#include "physics/scene/lesson.h"
#include "ui/things/things.h"

#include <algorithm>

namespace polhode::ui {
namespace {

class Planner {
public:
    /// Rows that name no section of their own go to `home`.
    void addRows(Node node, const std::string& prefix, const SectionPlan& home) {
        const std::size_t homeIndex = sections.size();
        sections.push_back(home);
        for (const Property& row : node.table->rows) {
            if (row.key == "name" || !row.appliesTo(node.object)) {
                continue;
            }
            const FieldPlan field{joinPath(prefix, row.key), &row};
            if (row.hasChildren()) {
                addChildren(node, field);
            } else if (isAddable(row)) {
                const bool given = isGiven(row.get(node.object));
                sections.push_back({row.label, field, given ? Offer::Remove : Offer::Add});
                sections.back().fields.assign(given ? 1 : 0, field);
            } else if (isShown(row, node.object)) {
                (row.section.empty() ? sections[homeIndex] : titled(row.section))
                    .fields.push_back(field);
            }
        }
    }

    std::vector<SectionPlan> sections;

private:
    /// Limits and drawn profiles come and go as a whole.
    static bool isAddable(const Property& row) {
        return !row.required && (row.kind == Kind::Pair || row.kind == Kind::Pairs);
    }

    /// The second spelling of a key, such as a top's quaternion, shows only when it is in use.
    static bool isShown(const Property& row, const void* owner) {
        if (row.key == "pinned" && row.kind == Kind::Choice) {
            return true; // it is the way back from a list to a pattern
        }
        return isGiven(row.get(owner)) || (row.optional && !row.isState);
    }

    SectionPlan& titled(std::string_view title) {
        const auto found = std::ranges::find(sections, title, &SectionPlan::title);
        return found != sections.end() ? *found : sections.emplace_back(SectionPlan{title});
    }

    void addChildren(Node node, const FieldPlan& group) {
        const Property& row = *group.row;
        const bool isList = row.kind == Kind::List;
        const std::size_t count = row.count(node.object);
        for (std::size_t i = 0; i < count; ++i) {
            const Node child{&row.table(), row.child(node.object, i)};
            const bool removable = isList || row.optional;
            addRows(child, isList ? childPath(group.keys, i, child) : group.keys,
                    {row.label, group, removable ? Offer::Remove : Offer::Nothing, i});
        }
        if (isList || count == 0) {
            sections.push_back({row.label, group, Offer::Add, count});
        }
    }
};

void dropEmptySections(std::vector<SectionPlan>& sections) {
    std::erase_if(sections, [](const SectionPlan& section) {
        return section.fields.empty() && section.offer == Offer::Nothing;
    });
}

/// Brings what is changed most often to the top, for a thing that is made of one material.
void leadWithEssentials(std::vector<SectionPlan>& sections) {
    const auto hasFriction = [](const SectionPlan& section) {
        return std::ranges::count(section.fields, "material.friction", &FieldPlan::keys) > 0;
    };
    if (std::ranges::none_of(sections, hasFriction)) {
        return;
    }
    SectionPlan essentials{essentialsTitle};
    for (const std::string_view keys :
         {"mass", "rigidbody.mass", "velocity", "rigidbody.velocity", "material.friction",
          "material.restitution", "appearance.color"}) {
        for (SectionPlan& section : sections) {
            if (const auto field = std::ranges::find(section.fields, keys, &FieldPlan::keys);
                field != section.fields.end()) {
                essentials.fields.push_back(*field);
                section.fields.erase(field);
            }
        }
    }
    sections.insert(sections.begin(), std::move(essentials));
}

void applyLesson(const Scene& scene, Id id, std::vector<SectionPlan>& sections) {
    const bool isFixed = isLocked(scene) && findById(scene.instruments, id) == nullptr &&
                         findById(scene.meters, id) == nullptr;
    const bool isSlider = isFixed && std::ranges::count(slidersOf(scene), id) > 0;
    for (SectionPlan& section : sections) {
        section.offer = isFixed ? Offer::Nothing : section.offer;
        for (FieldPlan& field : section.fields) {
            if (isPropertyHidden(scene, id, field.keys)) {
                field.access = Access::Hidden;
            } else if (isFixed && !(isSlider && field.keys == "value") &&
                       !field.keys.starts_with("appearance.")) {
                field.access = Access::ReadOnly;
            }
        }
    }
}

/// By meaning and not by address, since a rod and a rope each have a row of their own for length.
bool meanTheSame(const FieldPlan& first, const FieldPlan& second) {
    const auto meaning = [](const Property& row) {
        return std::tie(row.kind, row.dimension, row.sentence);
    };
    return first.keys == second.keys && first.access == second.access &&
           meaning(*first.row) == meaning(*second.row);
}

void keepShared(SectionPlan& section, const std::vector<SectionPlan>& other) {
    const auto twin = std::ranges::find_if(other, [&](const SectionPlan& each) {
        return each.title == section.title && each.group.keys == section.group.keys &&
               each.index == section.index;
    });
    if (twin == other.end() || twin->offer != section.offer || twin->group != section.group) {
        section.offer = Offer::Nothing;
    }
    std::erase_if(section.fields, [&](const FieldPlan& field) {
        // Lists of points differ in length, so their rows do not correspond.
        return twin == other.end() || field.row->kind == Kind::Pairs ||
               field.row->kind == Kind::Points ||
               std::ranges::none_of(
                   twin->fields, [&](const FieldPlan& each) { return meanTheSame(each, field); });
    });
}

} // namespace

std::vector<SectionPlan> planFor(const Scene& scene, Id id) {
    Planner planner;
    planner.addRows(nodeOf(const_cast<Scene&>(scene), id), {}, {"Settings"});
    for (SectionPlan& section : planner.sections) {
        std::erase_if(section.fields,
                      [&](const FieldPlan& field) { return hidesRow(scene, id, field.keys); });
    }
    applyLesson(scene, id, planner.sections);
    leadWithEssentials(planner.sections);
    dropEmptySections(planner.sections);
    return planner.sections;
}

std::vector<SectionPlan> planFor(const Scene& scene, const std::vector<Id>& ids) {
    std::vector<SectionPlan> shared = planFor(scene, ids.front());
    for (std::size_t i = 1; i < ids.size(); ++i) {
        const std::vector<SectionPlan> other = planFor(scene, ids[i]);
        for (SectionPlan& section : shared) {
            keepShared(section, other);
        }
    }
    dropEmptySections(shared);
    return shared;
}

} // namespace polhode::ui
