<template><h1>Plumbline</h1></template>
