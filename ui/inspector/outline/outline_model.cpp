#include "ui/inspector/outline/outline_model.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/editing/groups.h"
#include "ui/document/run.h"
#include "ui/kit/icons.h"
#include "ui/things/things.h"

#include <QMimeData>
#include <QSize>

#include <algorithm>
#include <map>

namespace polhode::ui {

namespace {

/// It holds nothing: what is dragged is the selection.
constexpr const char* outlineDragType = "application/x-polhode-selection";

} // namespace

OutlineModel::OutlineModel(Document& document, QObject* parent)
    : QAbstractItemModel(parent), document_(document) {
    refresh();
}

void OutlineModel::refresh() {
    const Scene& scene = document_.scene();
    std::vector<Entry> entries{{{Id::World}}};
    if (scene.match) {
        entries.push_back({{Id::Match}});
    }
    // A group stands where its first thing would.
    std::map<std::string, std::size_t> rows;
    for (const Id id : outlineOrderOf(scene)) {
        const std::string group = groupOf(scene, id);
        const std::size_t row =
            group.empty() ? entries.size() : rows.try_emplace(group, entries.size()).first->second;
        if (row == entries.size()) {
            entries.push_back({.group = group});
        }
        entries[row].ids.push_back(id);
    }
    const auto alike = [](const Entry& first, const Entry& second) {
        return first.ids == second.ids && first.group.empty() == second.group.empty();
    };
    if (std::ranges::equal(entries, entries_, alike)) {
        entries_ = std::move(entries);
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, 0));
        return;
    }
    beginResetModel();
    entries_ = std::move(entries);
    endResetModel();
}

// An index's own number is 0 at the top level, and else one more than its group's row.
QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent)
               ? createIndex(row, column, static_cast<quintptr>(parent.row()) + 1)
               : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex()
                                   : createIndex(static_cast<int>(child.internalId() - 1), 0);
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(entries_.size());
    }
    return isGroup(parent) ? static_cast<int>(entryOf(parent).ids.size()) : 0;
}

const OutlineModel::Entry& OutlineModel::entryOf(const QModelIndex& index) const {
    return entries_.at(index.internalId() == 0 ? static_cast<std::size_t>(index.row())
                                               : index.internalId() - 1);
}

bool OutlineModel::isGroup(const QModelIndex& index) const {
    return index.internalId() == 0 && !entryOf(index).group.empty();
}

Id OutlineModel::idAt(const QModelIndex& index) const {
    return entryOf(index).ids.at(index.internalId() == 0 ? 0
                                                         : static_cast<std::size_t>(index.row()));
}

std::vector<Id> OutlineModel::idsAt(const QModelIndex& index) const {
    return isGroup(index) ? entryOf(index).ids : std::vector{idAt(index)};
}

bool OutlineModel::hasMark(const QModelIndex& index, Role mark) const {
    const Scene& scene = document_.scene();
    const auto frame = document_.run().frame();
    bool any = false;
    for (const Id id : idsAt(index)) {
        const Appearance* appearance = appearanceOf(scene, id);
        if (appearance == nullptr || (mark == FrozenRole && !hasMotion(scene, id))) {
            continue;
        }
        const auto now = wholeOf(*frame, id);
        any = mark == HiddenRole ? !appearance->visible : now && now->motion == Motion::Static;
        if (!any) {
            return false;
        }
    }
    return any;
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    constexpr int rowHeight = 22;
    const Scene& scene = document_.scene();
    const bool group = isGroup(index);
    const Id id = idAt(index);
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        if (id < Id::FirstThing) {
            return kindOf(scene, id);
        }
        return QString::fromStdString(group ? entryOf(index).group : nameOf(scene, id));
    case Qt::DecorationRole:
        return group ? icon("group") : badgeOf(scene, id);
    case Qt::ToolTipRole: {
        QStringList words{group ? tr("Group of %1").arg(rowCount(index)) : kindOf(scene, id)};
        words << (hasMark(index, HiddenRole) ? tr("hidden") : QString())
              << (hasMark(index, FrozenRole) ? tr("frozen") : QString());
        words.removeAll(QString());
        return words.join(", ");
    }
    case Qt::SizeHintRole:
        return QSize(0, rowHeight);
    case HiddenRole:
    case FrozenRole:
        return hasMark(index, static_cast<Role>(role));
    default:
        return {};
    }
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    Qt::ItemFlags flags = QAbstractItemModel::flags(index);
    if (index.isValid() && idAt(index) >= Id::FirstThing) {
        flags |= Qt::ItemIsEditable | Qt::ItemIsDragEnabled;
    }
    return flags.setFlag(Qt::ItemIsDropEnabled, !index.isValid() || isGroup(index));
}

bool OutlineModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const std::string name = value.toString().toStdString();
    const auto rename = [&](Scene& scene) {
        if (!isGroup(index)) {
            visitThing(scene, idAt(index), [&](auto& thing) { thing.name = name; });
        } else if (name.empty()) {
            throw InputError("", tr("a name cannot be empty").toStdString());
        } else if (name != entryOf(index).group && freeGroupName(scene, name) != name) {
            throw InputError("", tr("another group has that name").toStdString());
        } else {
            setGroup(scene, entryOf(index).ids, name);
        }
    };
    return document_.edit(tr("Rename"), rename, [&](const InputError& refusal) {
        Q_EMIT renameRefused(index, QString::fromStdString(refusal.cause()));
    });
}

QStringList OutlineModel::mimeTypes() const {
    return {outlineDragType};
}

QMimeData* OutlineModel::mimeData(const QModelIndexList& /*indexes*/) const {
    auto* dragged = new QMimeData;
    dragged->setData(outlineDragType, {});
    return dragged;
}

bool OutlineModel::dropMimeData(const QMimeData* /*data*/, Qt::DropAction /*action*/, int /*row*/,
                                int /*column*/, const QModelIndex& parent) {
    const std::string group = parent.isValid() ? entryOf(parent).group : std::string();
    return document_.edit(tr("Change group"), [&](Scene& scene) {
        setGroup(scene, document_.selection().ids(), group);
    });
}

} // namespace polhode::ui
