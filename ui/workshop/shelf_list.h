#pragma once

#include "physics/scene/top/catalogue.h"

#include <QListWidget>

namespace polhode::ui {

class Bench;
class Library;

/// One shelf of the library and of the catalogue, in pictures. The entry that is on the bench, if
/// any, is the selected one.
class ShelfList : public QListWidget {
    Q_OBJECT

public:
    ShelfList(const Bench& bench, const Library& library, Shelf shelf);

    /// The selected entry if it is the user's own, or else null.
    const CatalogueEntry* selectedOwn() const;
    void selectOwn(const std::string& name);

Q_SIGNALS:
    /// The user picked it.
    void chosen(const polhode::CatalogueEntry& entry);
    /// `selectedOwn` may have changed.
    void marked();

private:
    class Painter;
    struct Line {
        std::optional<CatalogueEntry> entry; ///< absent for a heading
        bool own = false;
    };

    void fill();
    void addGroup(const QString& heading, const Catalogue& catalogue, bool own);
    const Line* selectedLine() const;
    void markHeld();
    void mark(int row);

    const Bench& bench_;
    const Library& library_;
    Shelf shelf_;
    std::vector<Line> lines_;
    bool marking_ = false;
};

} // namespace polhode::ui
