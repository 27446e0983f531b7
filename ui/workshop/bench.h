#pragma once

#include "physics/scene/top/catalogue.h"
#include "ui/document/document.h"

namespace polhode::ui {

/// The top that is being built, upright on a floor. It is a document of its own, so the inspector's
/// fields, the scene view and undo all work on it, and the open scene is not touched.
class Bench : public Document {
    Q_OBJECT

public:
    static constexpr Id topId{static_cast<std::uint32_t>(Id::FirstThing) + 1};

    /// Starts afresh with the name, the parts and the colour of `top`.
    void startWith(const Top& top);

    const Top& top() const { return scene().tops.front(); }

    /// Fits an entry, as one undo step. A whole top brings its name if `renames`.
    void take(Shelf shelf, const CatalogueEntry& entry, bool renames);

    /// Changes one part, as one undo step. Throws `InputError`.
    void editPart(Shelf shelf, const QString& label, const std::function<void(TopPart&)>& change);

    /// Whether taking this entry would leave the parts and the colour as they are.
    bool holds(Shelf shelf, const CatalogueEntry& entry) const;
};

} // namespace polhode::ui
