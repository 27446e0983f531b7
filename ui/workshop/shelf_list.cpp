#include "ui/workshop/shelf_list.h"

#include "ui/document/colors.h"
#include "ui/drawing/theme.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"
#include "ui/workshop/bench.h"
#include "ui/workshop/library.h"
#include "ui/workshop/top_drawing.h"
#include "ui/workshop/wording.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace polhode::ui {

/// Draws an entry as its picture, its name with its mass and size, and two lines of description.
class ShelfList::Painter : public QStyledItemDelegate {
public:
    explicit Painter(ShelfList& list) : QStyledItemDelegate(&list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int lines = lineAt(index).entry ? 3 : 1;
        return {1, lines * option.fontMetrics.lineSpacing() + 2 * padding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect room = option.rect.adjusted(padding, padding, -padding, -padding);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (const auto& entry = lineAt(index).entry) {
            paintBackground(*painter, option);
            paintEntry(*painter, room, *entry);
        } else {
            painter->setPen(mutedColor(list_));
            painter->drawText(room, Qt::AlignBottom, index.data().toString());
        }
        painter->restore();
    }

private:
    static constexpr int padding = 8;

    const Line& lineAt(const QModelIndex& index) const {
        return list_.lines_.at(static_cast<std::size_t>(index.row()));
    }

    static void paintBackground(QPainter& painter, const QStyleOptionViewItem& option) {
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        if (selected ||
            option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus)) {
            const QColor accent = option.palette.color(QPalette::Active, QPalette::Highlight);
            painter.setPen(selected ? QPen(accent, 1) : QPen(Qt::NoPen));
            painter.setBrush(withOpacity(accent, selected ? 0.18 : 0.07));
            painter.drawRoundedRect(QRectF(option.rect).adjusted(2.5, 1.5, -2.5, -1.5), 5, 5);
        }
    }

    void paintEntry(QPainter& painter, QRect room, const CatalogueEntry& entry) const {
        const std::optional<Color>& own = entry.top.appearance.color;
        const QColor color = own ? toQColor(*own) : colorOf(list_.bench_.scene(), Bench::topId);
        paintThumbnail(painter, QRectF(room.topLeft(), QSizeF(room.height(), room.height())),
                       list_.shelf_, entry.top, color);
        room.setLeft(room.left() + room.height() + padding + 2);

        const QString summary = summaryText(list_.shelf_, entry.top);
        const QFontMetrics metrics = painter.fontMetrics();
        painter.setPen(mutedColor(list_));
        painter.drawText(room.adjusted(0, metrics.lineSpacing(), 0, 0), Qt::TextWordWrap,
                         QString::fromStdString(entry.description));
        painter.setPen(list_.palette().color(QPalette::Text));
        painter.drawText(room, Qt::AlignRight, summary);

        QFont bold = painter.font();
        bold.setBold(true);
        painter.setFont(bold);
        const int width = room.width() - metrics.horizontalAdvance(summary) - padding;
        painter.drawText(room, Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(QString::fromStdString(entry.name),
                                                          Qt::ElideRight, width));
    }

    const ShelfList& list_;
};

ShelfList::ShelfList(const Bench& bench, const Library& library, Shelf shelf)
    : bench_(bench), library_(library), shelf_(shelf) {
    setObjectName("shelf:" + QString::fromStdString(std::string(keyOf(shelf))));
    setAccessibleName(tr("%1 to use").arg(shelfNoun(shelf)));
    setToolTip(tr("Click one to use it"));
    setItemDelegate(new Painter(*this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::itemSelectionChanged, this, [this] {
        if (const Line* line = selectedLine(); !marking_ && line != nullptr) {
            Q_EMIT chosen(*line->entry);
        }
        Q_EMIT marked();
    });
    connect(&library, &Library::changed, this, &ShelfList::fill);
    connect(&bench, &Document::sceneChanged, this, &ShelfList::markHeld);
    fill();
}

const ShelfList::Line* ShelfList::selectedLine() const {
    const QModelIndexList selected = selectedIndexes();
    return selected.empty() ? nullptr : &lines_.at(static_cast<std::size_t>(selected[0].row()));
}

const CatalogueEntry* ShelfList::selectedOwn() const {
    const Line* line = selectedLine();
    return line != nullptr && line->own ? &*line->entry : nullptr;
}

void ShelfList::selectOwn(const std::string& name) {
    const auto found = std::ranges::find_if(
        lines_, [&](const Line& line) { return line.own && line.entry->name == name; });
    if (found != lines_.end()) {
        mark(static_cast<int>(found - lines_.begin()));
        Q_EMIT chosen(*found->entry);
    }
}

void ShelfList::fill() {
    mark(-1);
    clear();
    lines_.clear();
    addGroup(tr("My library"), library_.contents(), true);
    addGroup(tr("Catalogue"), builtInCatalogue(), false);
    markHeld();
}

void ShelfList::addGroup(const QString& heading, const Catalogue& catalogue, bool own) {
    if (catalogue.on(shelf_).empty()) {
        return;
    }
    lines_.emplace_back();
    (new QListWidgetItem(heading, this))->setFlags(Qt::NoItemFlags);
    for (const CatalogueEntry& entry : catalogue.on(shelf_)) {
        lines_.push_back({entry, own});
        auto* item = new QListWidgetItem(QString::fromStdString(entry.name), this);
        const QString details =
            summaryText(shelf_, entry.top) + '\n' + QString::fromStdString(entry.description);
        item->setToolTip(plainToolTip(item->text() + '\n' + details.trimmed()));
        item->setData(Qt::AccessibleDescriptionRole, details);
    }
}

void ShelfList::markHeld() {
    const auto isHeld = [this](const Line& line) {
        return line.entry && bench_.holds(shelf_, *line.entry);
    };
    // Two entries may be alike, and then the one that was picked stays.
    if (const Line* line = selectedLine(); line == nullptr || !isHeld(*line)) {
        const auto found = std::ranges::find_if(lines_, isHeld);
        mark(found == lines_.end() ? -1 : static_cast<int>(found - lines_.begin()));
    }
    viewport()->update();
}

void ShelfList::mark(int row) {
    const QScopedValueRollback marking(marking_, true);
    setCurrentRow(row, QItemSelectionModel::ClearAndSelect);
}

} // namespace polhode::ui
