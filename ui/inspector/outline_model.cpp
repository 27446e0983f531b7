#include "ui/inspector/outline_model.h"

#include "physics/core/error.h"
#include "ui/document/document.h"
#include "ui/inspector/thing_badge.h"

#include <algorithm>

namespace polhode::ui {

OutlineModel::OutlineModel(Document& document, QObject* parent)
    : QAbstractListModel(parent), document_(document) {
    refresh();
}

void OutlineModel::refresh() {
    std::vector<Entry> entries{{Id::World, tr("World")}};
    forEachList(document_.scene(), [&](const auto& list) {
        for (const auto& thing : list) {
            entries.push_back({thing.id, QString::fromStdString(thing.name)});
        }
    });
    // Tops go above the bodies, most of which are the scenery that they spin on.
    const auto bodies = entries.begin() + 1;
    const auto tops = bodies + std::ssize(document_.scene().bodies);
    std::rotate(bodies, tops, tops + std::ssize(document_.scene().tops));
    if (document_.scene().match) {
        entries.insert(entries.begin() + 1, {Id::Match, tr("Match")});
    }
    if (std::ranges::equal(entries, entries_, {}, &Entry::id, &Entry::id)) {
        entries_ = std::move(entries);
        Q_EMIT dataChanged(index(0), index(rowCount() - 1));
        return;
    }
    beginResetModel();
    entries_ = std::move(entries);
    endResetModel();
}

Id OutlineModel::idAt(int row) const {
    return entries_.at(static_cast<std::size_t>(row)).id;
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    constexpr int rowHeight = 22;
    const Entry& entry = entries_.at(static_cast<std::size_t>(index.row()));
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return entry.name;
    case Qt::DecorationRole:
        return badgeOf(document_.scene(), entry.id);
    case Qt::ToolTipRole:
        return kindOf(document_.scene(), entry.id);
    case Qt::SizeHintRole:
        return QSize(0, rowHeight);
    default:
        return {};
    }
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    const bool named = index.isValid() && idAt(index.row()) >= Id::FirstThing;
    return QAbstractListModel::flags(index).setFlag(Qt::ItemIsEditable, named);
}

bool OutlineModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const Id id = idAt(index.row());
    try {
        document_.edit(tr("Rename"), [&](Scene& scene) {
            forEachList(scene, [&](auto& list) {
                if (auto* thing = findById(list, id)) {
                    thing->name = value.toString().toStdString();
                }
            });
        });
        return true;
    } catch (const InputError& error) {
        Q_EMIT renameRefused(index, QString::fromStdString(error.cause()));
        return false;
    }
}

} // namespace polhode::ui
