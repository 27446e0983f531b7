#include "ui/document/selection.h"

#include "physics/scene/things.h"
#include "ui/document/document.h"

namespace polhode::ui {

Selection::Selection(Document& document) : QObject(&document), document_(document) {}

void Selection::set(std::vector<Id> ids) {
    if (assign(std::move(ids))) {
        Q_EMIT changed();
    }
}

bool Selection::assign(std::vector<Id> ids) {
    members_.clear();
    std::erase_if(ids, [&](Id id) {
        return !isInScene(document_.scene(), id) || !members_.insert(id).second;
    });
    return std::exchange(ids_, ids) != ids;
}

} // namespace polhode::ui
