#include "ui/inspector/plan.h"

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
            if (row.key == "name" || !row.inspected || !row.appliesTo(node.object)) {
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

} // namespace

std::vector<SectionPlan> planFor(const Scene& scene, Id id) {
    Planner planner;
    planner.addRows(nodeOf(const_cast<Scene&>(scene), id), {}, {"Settings"});
    std::erase_if(planner.sections, [](const SectionPlan& section) {
        return section.fields.empty() && section.offer == Offer::Nothing;
    });
    return planner.sections;
}

} // namespace polhode::ui
