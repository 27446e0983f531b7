#pragma once

#include "physics/run/simulation/command.h"
#include "physics/scene/frame/frame.h"
#include "physics/scene/property_path.h"

#include <QString>

#include <functional>
#include <string>
#include <vector>

namespace polhode::ui {

class Document;

/// The things that the inspector shows. It decides whether an edit goes to the scene or to the run.
class Subject {
public:
    /// `ids` is not empty.
    Subject(Document& document, std::vector<Id> ids);

    Document& document() const { return document_; }
    const std::vector<Id>& ids() const { return ids_; }
    /// Within the change of an `edit`, the thing being changed; otherwise the first.
    Id id() const { return ids_[turn_]; }

    /// Catches up with the scene and the run.
    void refresh();
    /// Ignores edits from now on, since its ids may come to mean something else.
    void retire() { retired_ = true; }
    bool isRetired() const { return retired_; }

    /// Whether the state of any of them is the run's, and no longer the scene's.
    bool isLive() const;
    /// One of the things as it is now. Good until the next `refresh`, and only for reading.
    Slot slot(std::string_view keys, std::size_t index = 0) const;
    const Scene& shownScene(std::size_t index) const;

    /// Applies `change`, which sets these keys, once for each thing, as one undo step. Throws
    /// `InputError`, and then nothing has changed. With `evenInRun`, a state goes to the scene too.
    void edit(const std::string& keys, const QString& label,
              const std::function<void(Scene&)>& change, bool evenInRun = false);

private:
    struct Present {
        std::optional<Scene> alone; ///< holds a thing that the run has moved, in its present state
        Node node;
    };

    SetMotion motionEdit(const std::string& keys, const std::function<void(Scene&)>& change) const;

    Document& document_;
    std::shared_ptr<const Scene> scene_; ///< as of the last refresh
    std::vector<Id> ids_;
    std::vector<Present> presents_;
    std::size_t turn_ = 0;
    bool retired_ = false;
};

} // namespace polhode::ui
