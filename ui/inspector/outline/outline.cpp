#include "ui/inspector/outline/outline.h"

#include "ui/document/document.h"
#include "ui/inspector/outline/outline_model.h"
#include "ui/kit/shown_text.h"

#include <QScopedValueRollback>
#include <QToolTip>

#include <set>

namespace polhode::ui {

Outline::Outline(Document& document, QWidget* parent)
    : QListView(parent), document_(document), model_(new OutlineModel(document, this)) {
    setObjectName("outline");
    setAccessibleName(tr("Outline"));
    setToolTip(tr("Click to select, double-click to rename"));
    setModel(model_);
    setFrameShape(NoFrame);
    setUniformItemSizes(true);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(&document, &Document::sceneChanged, this, [this] {
        model_->refresh();
        showSelection();
    });
    connect(&document.selection(), &Selection::changed, this, &Outline::showSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &Outline::shareSelection);
    connect(model_, &OutlineModel::renameRefused, this,
            [this](const QModelIndex& index, const QString& reason) {
                QToolTip::showText(viewport()->mapToGlobal(visualRect(index).bottomLeft()),
                                   plainToolTip(reason));
            });
    showSelection();
}

QSize Outline::sizeHint() const {
    return {160, 200};
}

void Outline::showSelection() {
    const QScopedValueRollback guard(following_, true);
    const std::set<Id> ids(document_.selection().ids().begin(), document_.selection().ids().end());
    QItemSelection rows;
    // With nothing selected the inspector shows the world, so that row is lit.
    const auto isLit = [&](int row) {
        return row < model_->rowCount() &&
               (ids.contains(model_->idAt(row)) || (row == 0 && ids.empty()));
    };
    // One range for each run of rows, since Qt compares every range with every other.
    for (int row = 0; row < model_->rowCount(); ++row) {
        if (isLit(row)) {
            const int first = row;
            while (isLit(row + 1)) {
                ++row;
            }
            rows.select(model_->index(first), model_->index(row));
        }
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.empty() && !rows.contains(currentIndex())) {
        selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
    }
}

void Outline::shareSelection() {
    if (following_) {
        return;
    }
    std::vector<Id> ids;
    for (const QModelIndex& index : selectionModel()->selectedIndexes()) {
        if (const Id id = model_->idAt(index.row()); id != Id::World) {
            ids.push_back(id);
        }
    }
    document_.selection().set(std::move(ids));
}

} // namespace polhode::ui
