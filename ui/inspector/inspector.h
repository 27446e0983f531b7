#pragma once

#include "ui/inspector/page/section.h"

#include <QScrollArea>

class QLabel;
class QTimer;

namespace polhode::ui {

class Document;
class Page;

/// The properties of the selected things, or of the world when nothing is selected.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document, QWidget* parent = nullptr);
    ~Inspector() override;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Keeps the page if it still fits, so that the focus and half-typed text stay.
    void follow();
    void catchUp();
    void rebuild();
    /// Under the rows, so that they hold still when a run starts.
    void showLiveNote();

    Document& document_;
    Page* page_ = nullptr;
    QTimer* liveTimer_;
    QLabel* liveNote_;
    Folds folds_;
};

} // namespace polhode::ui
