#pragma once

#include "physics/core/id.h"

#include <QAbstractListModel>

#include <vector>

namespace polhode::ui {

class Document;

/// One row for the world, one for any match, then one for each thing. Editing a row renames its
/// thing.
class OutlineModel : public QAbstractListModel {
    Q_OBJECT

public:
    OutlineModel(Document& document, QObject* parent);

    /// Catches up with the document's scene.
    void refresh();
    Id idAt(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void renameRefused(const QModelIndex& index, const QString& reason);

private:
    struct Entry {
        Id id;
        QString name;
    };

    Document& document_;
    std::vector<Entry> entries_;
};

} // namespace polhode::ui
