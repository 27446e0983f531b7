#pragma once

#include "ui/workshop/bench.h"
#include "ui/workshop/library.h"

#include <QDialog>

class QLabel;
class QStackedWidget;
class QTabWidget;

namespace polhode::ui {

class ReasonLabel;
class ShelfPanel;

/// Where a top is put together from parts, and then added to the scene or applied to one in it.
class Workshop : public QDialog {
    Q_OBJECT

public:
    Workshop(Document& document, const QString& libraryFile, QWidget* parent = nullptr);
    ~Workshop() override;

    /// Opens with whatever was last on the bench.
    void openForNewTop();
    /// Opens with a top of the scene on the bench.
    void openFor(Id top);

    const Bench& bench() const { return bench_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    QLayout* makeColumns();
    QLayout* makeFooter();
    void openWithTarget(std::optional<Id> top);
    /// For the disc if that is on show, and otherwise for the layer.
    void takeModel(const QString& file);
    void deliver(const std::function<void()>& delivery);
    /// Turns to any field whose text was refused, and throws `InputError`.
    void requireAcceptedValues();
    void showFault();

    Document& document_;
    Bench bench_;
    Library library_;
    std::optional<Id> target_;
    QWidget* content_;
    QLabel* fault_;
    ReasonLabel* reason_;
    QTabWidget* shelves_;
    QStackedWidget* editors_;
    ShelfPanel* tops_ = nullptr;
    QPushButton* apply_ = nullptr;
};

} // namespace polhode::ui
