#include "ui/inspector/outline/outline_model.h"

#include "physics/core/error.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/things/things.h"

#include <algorithm>

namespace polhode::ui {

OutlineModel::OutlineModel(Document& document, QObject* parent)
    : QAbstractListModel(parent), document_(document) {
    refresh();
}

void OutlineModel::refresh() {
    const Scene& scene = document_.scene();
    std::vector<Entry> entries{{Id::World, tr("World")}};
    if (scene.match) {
        entries.push_back({Id::Match, tr("Match")});
    }
    for (const Id id : outlineOrderOf(scene)) {
        entries.push_back({id, QString::fromStdString(nameOf(scene, id))});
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
    const auto rename = [&](Scene& scene) {
        visitThing(scene, idAt(index.row()),
                   [&](auto& thing) { thing.name = value.toString().toStdString(); });
    };
    return document_.edit(tr("Rename"), rename, [&](const InputError& refusal) {
        Q_EMIT renameRefused(index, QString::fromStdString(refusal.cause()));
    });
}

} // namespace polhode::ui
