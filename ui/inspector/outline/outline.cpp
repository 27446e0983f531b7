#include "ui/inspector/outline/outline.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/inspector/outline/outline_model.h"
#include "ui/kit/icons.h"
#include "ui/kit/shown_text.h"

#include <QDragEnterEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace polhode::ui {

namespace {

/// Ends a row with its marks for hidden and frozen.
class MarkDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        constexpr int side = 14;
        constexpr int gap = 5;
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        QStyleOptionViewItem rest = option;
        const auto mark = [&](OutlineModel::Role role, const QIcon& picture) {
            if (index.data(role).toBool()) {
                QRect place = rest.rect;
                place.setLeft(place.right() - side - gap);
                if (selected) {
                    painter->fillRect(place, option.palette.highlight());
                }
                picture.paint(painter,
                              {place.left(), place.center().y() - side / 2 + 1, side, side},
                              Qt::AlignCenter, selected ? QIcon::Selected : QIcon::Normal);
                rest.rect.setRight(place.left() - 1);
            }
        };
        mark(OutlineModel::HiddenRole, hidden_);
        mark(OutlineModel::FrozenRole, frozen_);
        QStyledItemDelegate::paint(painter, rest, index);
    }

private:
    QIcon hidden_ = icon("hidden");
    QIcon frozen_ = icon("frozen");
};

} // namespace

Outline::Outline(Document& document, QWidget* parent)
    : QTreeView(parent), document_(document), model_(new OutlineModel(document, this)) {
    setObjectName("outline");
    setAccessibleName(tr("Outline"));
    setToolTip(tr("Click to select, double-click to rename, and drag into or out of a group"));
    setModel(model_);
    setItemDelegate(new MarkDelegate(this));
    setHeaderHidden(true);
    setIndentation(fontMetrics().height());
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setExpandsOnDoubleClick(false);
    setDragDropMode(DragDrop);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(&document, &Document::loaded, this, [this] { openGroups_.clear(); });
    connect(&document, &Document::sceneChanged, this, &Outline::followScene);
    // A run may freeze or release things, and a seek may undo that.

    connect(&document.run(), &Run::frameChanged, this,
            [this, frozen = std::ptrdiff_t{0}]() mutable {
                const auto now = std::ranges::count(document_.run().frame()->bodies, Motion::Static,
                                                    &BodySample::motion);
                if (std::exchange(frozen, now) != now) {
                    viewport()->update();
                }
            });
    connect(&document.selection(), &Selection::changed, this, &Outline::showSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &Outline::shareSelection);
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& group) { openGroups_.insert(group.data().toString()); });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& group) { openGroups_.remove(group.data().toString()); });
    connect(model_, &OutlineModel::renameRefused, this,
            [this](const QModelIndex& index, const QString& reason) {
                QToolTip::showText(viewport()->mapToGlobal(visualRect(index).bottomLeft()),
                                   plainToolTip(reason));
            });
    followScene();
}

QSize Outline::sizeHint() const {
    return {160, 200};
}

QSize Outline::minimumSizeHint() const {
    return {80, sizeHintForRow(0)};
}

void Outline::dragEnterEvent(QDragEnterEvent* event) {
    if (event->source() == this) {
        QTreeView::dragEnterEvent(event);
    }
}

void Outline::followScene() {
    const QScopedValueRollback guard(following_, true);
    model_->refresh();
    bool anyGroup = false;
    for (int row = 0; row < model_->rowCount(); ++row) {
        if (const QModelIndex index = model_->index(row, 0); model_->isGroup(index)) {
            anyGroup = true;
            if (openGroups_.contains(index.data().toString())) {
                expand(index);
            }
        }
    }
    setRootIsDecorated(anyGroup);
    showSelection();
}

bool Outline::addSelectedRows(QItemSelection& rows, const QModelIndex& parent) const {
    const Selection& selection = document_.selection();
    const int count = model_->rowCount(parent);
    // One range for each run of rows, since Qt compares every range with every other.
    int first = 0;
    for (int row = 0; row < count; ++row) {
        const QModelIndex index = model_->index(row, 0, parent);
        // With nothing selected the inspector shows the world, so that row is lit.
        const bool lit = model_->isGroup(index)
                             ? addSelectedRows(rows, index)
                             : selection.contains(model_->idAt(index)) ||
                                   (selection.ids().empty() && model_->idAt(index) == Id::World);
        if (!lit) {
            if (row > first) {
                rows.select(model_->index(first, 0, parent), model_->index(row - 1, 0, parent));
            }
            first = row + 1;
        }
    }
    // A whole group is lit by its own row alone, so that one click on that lets go of it all.
    const bool isWholeGroup = first == 0 && parent.isValid() && (count > 1 || !isExpanded(parent));
    if (first < count && !isWholeGroup) {
        rows.select(model_->index(first, 0, parent), model_->index(count - 1, 0, parent));
    }
    return isWholeGroup;
}

void Outline::showSelection() {
    const QScopedValueRollback guard(following_, true);
    QItemSelection rows;
    addSelectedRows(rows, {});
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.empty() && !rows.contains(currentIndex())) {
        const QModelIndex first = rows.front().topLeft();
        // What is selected in a closed folder is shown by that folder, which stays closed.
        const bool closed = first.parent().isValid() && !isExpanded(first.parent());
        selectionModel()->setCurrentIndex(closed ? first.parent() : first,
                                          QItemSelectionModel::NoUpdate);
    }
}

void Outline::shareSelection() {
    if (following_) {
        return;
    }
    std::vector<Id> ids;
    for (const QModelIndex& index : selectionModel()->selectedIndexes()) {
        std::ranges::copy_if(model_->idsAt(index), std::back_inserter(ids),
                             [](Id id) { return id != Id::World; });
    }
    document_.selection().set(std::move(ids));
}

} // namespace polhode::ui
