#include "ui/view/gl/objects.h"

#include <QOpenGLContext>

#include <algorithm>
#include <array>

namespace polhode::ui {

GlObject::GlObject(Kind kind) : context_(QOpenGLContext::currentContext()), kind_(kind) {
    constexpr std::array generate{&Gl::glGenTextures, &Gl::glGenRenderbuffers,
                                  &Gl::glGenFramebuffers};
    (context_->functions()->*generate.at(static_cast<std::size_t>(kind)))(1, &name_);
}

GlObject::~GlObject() {
    constexpr std::array erase{&Gl::glDeleteTextures, &Gl::glDeleteRenderbuffers,
                               &Gl::glDeleteFramebuffers};
    // A lost context cannot be made current, and in any other the name means another object.
    if (QOpenGLContext::currentContext() == context_) {
        (context_->functions()->*erase[static_cast<std::size_t>(kind_)])(1, &name_);
    }
}

void bindTexture(Gl& gl, TextureUnit unit, GLuint texture) {
    gl.glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    gl.glBindTexture(GL_TEXTURE_2D, texture);
}

void setSampling(Gl& gl, GLint minifying, GLint magnifying, GLint wrapping) {
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minifying);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnifying);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapping);
    gl.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapping);
}

int glInteger(Gl& gl, GLenum name) {
    GLint value = 0;
    gl.glGetIntegerv(name, &value);
    return value;
}

bool isWithinLimits(Gl& gl, const QSize& pixels) {
    std::array<GLint, 2> viewport{};
    gl.glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    const int side =
        std::min(glInteger(gl, GL_MAX_TEXTURE_SIZE), glInteger(gl, GL_MAX_RENDERBUFFER_SIZE));
    return !pixels.isEmpty() && pixels.width() <= std::min(side, viewport[0]) &&
           pixels.height() <= std::min(side, viewport[1]);
}

bool isFramebufferComplete(Gl& gl) {
    return gl.glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

} // namespace polhode::ui
