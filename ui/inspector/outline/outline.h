#pragma once

#include <QListView>

namespace polhode::ui {

class Document;
class OutlineModel;

/// The world and every thing in the scene, by name. It shares the document's selection.
class Outline : public QListView {
    Q_OBJECT

public:
    explicit Outline(Document& document, QWidget* parent = nullptr);

    QSize sizeHint() const override;

private:
    void showSelection();
    void shareSelection();

    Document& document_;
    OutlineModel* model_;
    bool following_ = false; ///< the document is the source of the present change
};

} // namespace polhode::ui
