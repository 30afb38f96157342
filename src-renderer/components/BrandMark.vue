<template>
  <svg viewBox="0 0 24 32" fill="currentColor" aria-hidden="true">
    <path d="M4 0h16v2h-7.2v10h-1.600V2H4zM9.5 12h5v2.5L19 19l-7 13-7-13 4.5-4.5z" />
  </svg>
</template>
