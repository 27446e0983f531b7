#pragma once

#include <QListWidget>

namespace polhode::ui {

/// A picture and a title for each example. One click, or Enter, chooses one.
class Gallery : public QListWidget {
    Q_OBJECT

public:
    explicit Gallery(QWidget* parent = nullptr);

Q_SIGNALS:
    /// "example:NAME"
    void chosen(const QString& source);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(const QListWidgetItem* item);
};

} // namespace polhode::ui
