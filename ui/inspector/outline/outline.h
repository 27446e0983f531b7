#pragma once

#include <QSet>
#include <QTreeView>

namespace polhode::ui {

class Document;
class OutlineModel;

/// The world and every thing in the scene, by name, with a folder for each group. It shares
/// the document's selection.
class Outline : public QTreeView {
    Q_OBJECT

public:
    explicit Outline(Document& document, QWidget* parent = nullptr);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    /// Takes only its own drags, and not those from another window.
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    void followScene();
    /// Whether all of the rows under `parent` are selected.
    bool addSelectedRows(QItemSelection& rows, const QModelIndex& parent) const;
    void showSelection();
    void shareSelection();

    Document& document_;
    OutlineModel* model_;
    QSet<QString> openGroups_; ///< by name, since the rows are made afresh when things come and go
    bool following_ = false;   ///< the document is the source of the present change
};

} // namespace polhode::ui
