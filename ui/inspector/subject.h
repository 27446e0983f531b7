#pragma once

#include "physics/run/frame.h"
#include "physics/scene/property_path.h"

#include <QString>

#include <functional>
#include <string>

namespace polhode::ui {

class Document;

/// The thing that the inspector shows. It decides whether an edit goes to the scene or to the run.
class Subject {
public:
    Subject(Document& document, Id id);

    Document& document() const { return document_; }
    Id id() const { return id_; }

    /// Catches up with the scene and the run.
    void refresh();
    /// Ignores edits from now on, since its id may come to mean something else.
    void retire() { retired_ = true; }
    bool isRetired() const { return retired_; }

    /// Whether its state is the run's, and no longer the scene's.
    bool isLive() const { return live_; }
    /// The thing as it is now. Good until the next `refresh`, and only for reading.
    Slot slot(std::string_view keys) const;
    const Scene& shownScene() const;

    /// Applies `change`, which sets these keys. Throws `InputError`, and then nothing has changed.
    void edit(const std::string& keys, const QString& label,
              const std::function<void(Scene&)>& change);

private:
    void editRun(const std::string& keys, const std::function<void(Scene&)>& change);

    Document& document_;
    Id id_;
    Scene present_; ///< holds a body or a top alone, in its present state
    Node node_;
    bool live_ = false;
    bool retired_ = false;
};

} // namespace polhode::ui
