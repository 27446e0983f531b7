#pragma once

#include "physics/core/id.h"

#include <QAbstractItemModel>

#include <vector>

namespace polhode::ui {

class Document;

/// One row for the world, one for any match, then one for each thing or group of things. Editing a
/// row renames it, and dropping things on a group or beside one changes their group.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT

public:
    /// Each is true of a group if it is of all the solid things in that.
    enum Role { HiddenRole = Qt::UserRole, FrozenRole };

    OutlineModel(Document& document, QObject* parent);

    /// Catches up with the document's scene.
    void refresh();

    /// One thing, or all in a group.
    std::vector<Id> idsAt(const QModelIndex& index) const;
    bool isGroup(const QModelIndex& index) const;
    /// Of a row that is no group.
    Id idAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

Q_SIGNALS:
    void renameRefused(const QModelIndex& index, const QString& reason);

private:
    /// A row at the top level.
    struct Entry {
        std::vector<Id> ids;
        std::string group; ///< empty for one thing by itself
    };

    const Entry& entryOf(const QModelIndex& index) const;
    bool hasMark(const QModelIndex& index, Role mark) const;

    Document& document_;
    std::vector<Entry> entries_;
};

} // namespace polhode::ui
