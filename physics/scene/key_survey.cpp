#include "physics/scene/key_survey.h"

#include "physics/scene/property_path.h"

#include <algorithm>

namespace polhode {
namespace {

/// Which rows apply shows only on a real struct, so this builds one of each kind.
class KeySurvey {
public:
    KeySurvey() {
        Scene scene;
        visit("scene", "", {&sceneTable(), &scene});
    }

    std::vector<KeyGroup> groups;

private:
    void visit(std::string name, std::string_view outer, Node node) {
        if (std::ranges::count(groups, node.table, &KeyGroup::table) > 0) {
            return;
        }
        if (std::ranges::count(groups, name, &KeyGroup::name) > 0) {
            name = joinPath(outer, name);
        }
        const std::size_t index = groups.size();
        groups.push_back({name, node.table});
        const Property* typeRow = node.table->find("type", node.object);
        for (const std::string_view type :
             typeRow != nullptr ? typeRow->choices : std::vector{std::string_view()}) {
            if (typeRow != nullptr) {
                typeRow->set(node.object, std::string(type));
            }
            const KeyForm form = formOf(type, node);
            groups[index].forms.push_back(form);
            for (const Property* row : form.rows) {
                if (row->hasChildren()) {
                    row->resize(node.object, 1);
                    visit(std::string(row->key), type.empty() ? name : type,
                          {&row->table(), row->child(node.object, 0)});
                }
            }
        }
    }

    static KeyForm formOf(std::string_view type, Node node) {
        KeyForm form{type};
        const auto addRows = [&] {
            for (const Property& row : node.table->rows) {
                if (row.saved && row.appliesTo(node.object) &&
                    std::ranges::count(form.rows, &row) == 0) {
                    form.rows.push_back(&row);
                }
            }
        };
        addRows();
        // Points that are given bring in other rows, as a bowl's drawn profile does.
        for (const Property& row : node.table->rows) {
            if (row.kind == Kind::Pairs && row.appliesTo(node.object)) {
                row.set(node.object, std::vector<Vec2>());
                addRows();
            }
        }
        return form;
    }
};

} // namespace

bool KeyForm::isRequired(std::string_view key) const {
    return std::ranges::all_of(
        rows, [&](const Property* row) { return row->key != key || row->required; });
}

const std::vector<KeyGroup>& keyGroups() {
    static const KeySurvey survey;
    return survey.groups;
}

const KeyGroup& groupOf(const Property& row) {
    return *std::ranges::find(keyGroups(), &row.table(), &KeyGroup::table);
}

bool hasWritableDefault(const Property& row) {
    return !row.required && isGiven(row.initial) && row.initial != Value(infinity);
}

} // namespace polhode
