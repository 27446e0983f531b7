#include "ui/studies/round_robin/entrant_list.h"

#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/kit/presentation.h"
#include "ui/studies/study_table.h"
#include "ui/workshop/wording.h"

#include <QScrollBar>

namespace polhode::ui {

EntrantList::EntrantList(const Document& document)
    : document_(document), library_(Library::usualFile()) {
    setObjectName("round-robin-entrants");
    setAccessibleName(tr("Tops to play"));
    setToolTip(tr("Each ticked top plays every other. The workshop saves tops to your library."));
    setIconSize(QSize(1, 1) * fontMetrics().height());
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        chosen_[lines_.at(row(item)).key] = item->checkState() == Qt::Checked;
    });
}

void EntrantList::refresh() {
    library_.reload();
    std::vector<CatalogueEntry> inScene;
    for (const Top& top : document_.scene().tops) {
        const QColor color = colorOf(document_.scene(), top.id);
        inScene.push_back({.name = top.name, .top = top});
        inScene.back().top.appearance.color = Color{color.red(), color.green(), color.blue()};
    }
    const QSignalBlocker quiet(this);
    const int scrolled = verticalScrollBar()->value();
    const int current = currentRow();
    clear();
    lines_.clear();
    const std::vector<CatalogueEntry>& own = library_.contents().tops;
    addGroup(tr("My library"), "library", own, true);
    addGroup(tr("This scene"), "scene", inScene, own.size() < 2);
    addGroup(tr("Catalogue"), "catalogue", builtInCatalogue().tops, false);
    setCurrentRow(current);
    verticalScrollBar()->setValue(scrolled);
}

void EntrantList::addGroup(const QString& heading, const std::string& source,
                           const std::vector<CatalogueEntry>& entries, bool startsTicked) {
    if (entries.empty()) {
        return;
    }
    lines_.emplace_back();
    auto* title = new QListWidgetItem(heading, this);
    title->setFlags(Qt::NoItemFlags);
    title->setForeground(mutedColor(*this));
    for (const CatalogueEntry& entry : entries) {
        lines_.push_back({source + ':' + entry.name, entry});
        const auto choice = chosen_.find(lines_.back().key);
        const std::optional<Color>& color = entry.top.appearance.color;
        auto* item = new QListWidgetItem(colorDot(color ? toQColor(*color) : Qt::gray),
                                         QString::fromStdString(entry.name), this);
        const bool isTicked = choice != chosen_.end() ? choice->second : startsTicked;
        item->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
        item->setToolTip(plainToolTip(
            (summaryText(Shelf::Tops, entry.top) + '\n' + QString::fromStdString(entry.description))
                .trimmed()));
    }
}

std::vector<CatalogueEntry> EntrantList::ticked() const {
    std::vector<CatalogueEntry> entries;
    for (int line = 0; line < count(); ++line) {
        if (item(line)->checkState() == Qt::Checked) {
            entries.push_back(lines_.at(line).entry);
        }
    }
    return entries;
}

Json EntrantList::stored() const {
    return chosen_.empty() ? Json() : Json(chosen_);
}

void EntrantList::restore(const Json& json) {
    chosen_ =
        json.is_null() ? std::map<std::string, bool>() : json.get<std::map<std::string, bool>>();
}

} // namespace polhode::ui
