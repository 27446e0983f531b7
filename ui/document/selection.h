#pragma once

#include "physics/scene/scene.h"

#include <QObject>

#include <unordered_set>

namespace polhode::ui {

class Document;

/// The things that the user has chosen, in the order of choosing. The world and the match may be
/// among them.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(Document& document);

    const std::vector<Id>& ids() const { return ids_; }
    bool contains(Id id) const { return members_.contains(id); }

    /// Leaves out repeats, and whatever is not in the scene.
    void set(std::vector<Id> ids);

Q_SIGNALS:
    void changed();

private:
    friend class Document;

    /// As `set`, with no signal. Says whether anything changed.
    bool assign(std::vector<Id> ids);

    const Document& document_;
    std::vector<Id> ids_;
    std::unordered_set<Id> members_;
};

} // namespace polhode::ui
