#pragma once

#include "physics/scene/scene.h"
#include "ui/inspector/fields/formula_entry.h"

#include <functional>

namespace polhode::ui {

/// The formula of `world.stop_when`. Its equals sign may be left off, and an empty box is "never".
class StopEntry : public FormulaEntry {
    Q_OBJECT
public:
    /// `commit` makes an edit of the change that it is given, and says whether that was accepted.
    using Commit = std::function<bool(const std::function<void(Scene&)>& change)>;

    StopEntry(const Document& document, Commit commit);

    void refresh();

private:
    const Document& source_;
};

} // namespace polhode::ui
