#pragma once

#include <QListWidget>

namespace polhode::ui {

/// A picture and a title for each example, under the headings of their topics. One click, or Enter,
/// chooses one.
class Gallery : public QListWidget {
    Q_OBJECT

public:
    /// Of a card: "example:NAME". A heading has none.
    static constexpr int sourceRole = Qt::UserRole;

    explicit Gallery(QWidget* parent = nullptr);

    /// Shows only the examples that have every one of these words in their topic, title or notes.
    void search(const QString& words);

    /// A widget that holds this under a box to search in.
    QWidget* underSearchBox();

Q_SIGNALS:
    void chosen(const QString& source);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QListWidgetItem* firstCardOnShow() const;
    void choose(const QListWidgetItem* item);
};

} // namespace polhode::ui
