#pragma once

#include <QLineEdit>

#include <functional>

namespace polhode::ui {

/// One box to type a value in. It follows the value until the user types, and from then on keeps
/// their text until that is accepted or they press Esc.
class Entry : public QLineEdit {
    Q_OBJECT

public:
    /// `commit` says whether the text was accepted.
    explicit Entry(std::function<bool(const QString&)> commit);

    /// A value that follows from others is in italics.
    void showValue(const QString& text, bool derived = false);
    /// What an empty box means.
    void setEmptyText(const QString& text);
    /// Dim text inside the box: an axis before the value, and a unit after it.
    void setAffixes(const QString& prefix, const QString& suffix);

    /// While the inspected things differ, it shows that in place of a value.
    void setMixed(bool mixed);
    /// An invisible child that covers the prefix, to drag it by.
    QWidget* makeGrip();

    bool isRefused() const { return refused_; }
    /// Lets go of what was typed.
    void settle();

Q_SIGNALS:
    /// The user's text was accepted or dropped, so the box is ready to show the value again.
    void settled();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

    /// Offers what was typed, if anything, to `commit`.
    void submit();

private:
    /// If what was typed could mean two things, a menu offers them.
    void offerReadings();

    std::function<bool(const QString&)> commit_;
    QString emptyText_;
    QString prefix_;
    QString suffix_;
    bool mixed_ = false;
    bool refused_ = false;
    bool justClickedInto_ = false;
};

} // namespace polhode::ui
