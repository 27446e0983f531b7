#pragma once

#include "physics/io/json_text.h"
#include "ui/workshop/library.h"

#include <QListWidget>

#include <map>

namespace polhode::ui {

class Document;

/// The tops of the user's library, of the scene and of the catalogue, each with a tick. Those of
/// the library start ticked, and so do the scene's while the library has fewer than two.
class EntrantList : public QListWidget {
    Q_OBJECT

public:
    explicit EntrantList(const Document& document);

    /// Reads the library again, and follows the scene.
    void refresh();
    std::vector<CatalogueEntry> ticked() const;
    /// Why the library cannot be read, if it cannot.
    const QString& fault() const { return library_.fault(); }

    /// The ticks that the user has changed. Null if there are none.
    Json stored() const;
    void restore(const Json& json);

private:
    void addGroup(const QString& heading, const std::string& source,
                  const std::vector<CatalogueEntry>& entries, bool startsTicked);

    struct Line {
        std::string key; ///< its source and its name; empty for a heading
        CatalogueEntry entry;
    };

    const Document& document_;
    Library library_;
    std::vector<Line> lines_;
    std::map<std::string, bool> chosen_; ///< by key
};

} // namespace polhode::ui
